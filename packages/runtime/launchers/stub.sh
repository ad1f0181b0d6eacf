# A stub on Linux and macOS, where a shell starts in a millisecond. The process that runs the script chooses the answer.
# Usage: sh stub.sh SCRATCH-DIRECTORY CAT MKFIFO PROGRAM [ARG…]
#
# A call takes the first free number, by making the file NUMBER.call for its arguments. It announces itself on a FIFO
# that all calls share, where a write so short never mixes with another, and its answer comes through the FIFO NUMBER.
# Numbers are used again and short answers are printed here, so that most calls start no further program.
scratch=$1 cat=$2 mkfifo=$3 number=0
shift 3

ended() {
  echo "$1: this stub belongs to a script that has ended" >&2
  exit 127
}

set -C
until [ -p "$scratch/calls" ] && { printf '%s\0' "$PWD" "$@" >"$scratch/$number.call"; } 2>/dev/null; do
  [ -p "$scratch/calls" ] && [ "$number" -lt 100000 ] || ended "$1"
  number=$((number + 1))
done
set +C

own=$scratch/$number
[ -p "$own" ] || "$mkfifo" "$own" || exit 127
exec 3<>"$own" 4>"$scratch/calls"
echo "call $number" >&4
while read -r status out err <&3 && [ "$status" = input ]; do
  "$cat" >"$own.in"
  echo "input $number" >&4
done

# Each stream is "file", or else "=" and a format that holds only letters, digits and octal escapes.
if [ "$out" = file ]; then "$cat" "$own.out"; else printf "${out#=}"; fi
if [ "$err" = file ]; then "$cat" "$own.err"; else printf "${err#=}"; fi >&2
trap '' PIPE
echo "done $number" 2>/dev/null >&4
exit "$status"
