# A stub on Linux and macOS, where a shell starts in a millisecond. The process that runs the script chooses the answer.
# Usage: sh stub.sh SCRATCH-DIRECTORY CAT MKFIFO PROGRAM [ARG…]
#
# It leaves its arguments in a file named after its process id, and writes that id to a FIFO that all calls share, where
# a write so short never mixes with another. The answer comes through a FIFO of its own.
calls=$1/calls own=$1/$$ cat=$2 mkfifo=$3
shift 3
if [ ! -p "$calls" ]; then
  echo "$1: this stub belongs to a script that has ended" >&2
  exit 127
fi
[ -p "$own" ] || "$mkfifo" "$own" || exit 127
printf '%s\0' "$PWD" "$@" >"$own.call"
exec 3<>"$own"
while echo $$ >"$calls" && read -r status out err <&3 && [ "$status" = input ]; do
  "$cat" >"$own.in"
done
[ "$out" = 0 ] || "$cat" "$own.out"
[ "$err" = 0 ] || "$cat" "$own.err" >&2
exit "$status"
