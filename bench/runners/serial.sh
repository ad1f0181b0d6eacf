#!/bin/sh
# Usage: serial.sh SHELL FILE...
# The least that a suite's own runner does: one test at a time, a fresh directory for each, and no timeouts.
shell=$1
shift
newline='
'
for file; do
  unset want end xfail
  want_status=0 want_error=
  while IFS= read -r line; do
    if [ "${end+set}" ]; then
      if [ "$line" = "# $end" ]; then unset end; else line=${line#'#'} want=$want${line# }$newline; fi
      continue
    fi
    case $line in
      '# EXPECT_OUTPUT<<'*) end=${line#*<<} want= ;;
      '# EXPECT_OUTPUT:'*) want=${line#*:} want=${want# } ;;
      '# EXPECT_EXIT: '*) want_status=${line#*: } ;;
      '# EXPECT_STDERR: '*) want_error=${line#*: } ;;
      '# XFAIL:'*) xfail=1 ;;
    esac
  done <"$file"
  while [ "${want%"$newline"}" != "$want" ]; do want=${want%"$newline"}; done

  work=$(mktemp -d) || exit 2
  output=$(TEST_TMPDIR=$work "$shell" "$file" </dev/null 2>"$work.err")
  status=$?
  verdict=PASS
  [ "$status" = "$want_status" ] && [ "${want-$output}" = "$output" ] || verdict=FAIL
  [ -z "$want_error" ] || grep -qF -- "$want_error" "$work.err" || verdict=FAIL
  rm -rf "$work" "$work.err"
  echo "${xfail:+X}$verdict $file"
done
