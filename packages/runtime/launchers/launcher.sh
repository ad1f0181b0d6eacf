#!/bin/sh
# On macOS, each registered program is a link to this file. For a link called NAME, the file .NAME.launch says what to run.
case $0 in */*) testscript_link=$0 ;; *) testscript_link=./$0 ;; esac
until [ -f "${testscript_link%/*}/.${testscript_link##*/}.launch" ]; do
  if ! testscript_target=$(/usr/bin/readlink "$testscript_link"); then
    echo "$0: this launcher works only in the folder that it was made in" >&2
    exit 127
  fi
  case $testscript_target in
    /*) testscript_link=$testscript_target ;;
    *) testscript_link=${testscript_link%/*}/$testscript_target ;;
  esac
done
. "${testscript_link%/*}/.${testscript_link##*/}.launch"
