# shellcheck shell=bash
# This is Bash completion for hbx. It knows no subcommand, option or game: it reads `hbx --help` and `hbx games`.

# Splits the line before the cursor into `words`, without their quotes. COMP_WORDS will not do, as it breaks model:ID.
_hbx_split() {
  local rest=${COMP_LINE:0:COMP_POINT}
  local plain="[^[:space:]\\\"']" escaped='\\(.|$)' double='"[^"]*("|$)' single="'[^']*('|\$)"
  local word="^[[:space:]]*(($plain|$escaped|$double|$single)+)"
  while [[ $rest =~ $word ]]; do
    words+=("${BASH_REMATCH[1]//[\"\'\\]/}")
    rest=${rest:${#BASH_REMATCH[0]}}
  done
  [ -z "$rest" ] || words+=("")
}

# Reads the help of the subcommand given, or of hbx itself: `options` maps each option to the name of its value, and
# `operands` has the names of the positional arguments, or the subcommands. `repeated` is the one that may come again.
_hbx_read_help() {
  local line section name option='^  (-[^ ]+)( ([^ ]+))?'
  while IFS= read -r line; do
    if [[ $line != ' '* ]]; then
      section=$line
    elif [[ $line =~ $option ]]; then
      for name in ${BASH_REMATCH[1]//,/ }; do options[$name]=${BASH_REMATCH[3]}; done
    elif [[ $section =~ ^(Positionals|Subcommands): && $line =~ ^\ \ ([^ ]+) ]]; then
      operands+=("${BASH_REMATCH[1]}")
      [[ $line != "${BASH_REMATCH[0]} ..."* ]] || repeated=${BASH_REMATCH[1]}
    fi
  done < <("$hbx" "$@" --help 2>/dev/null)
}

_hbx_games() { "$hbx" games 2>/dev/null | sed '1d; s/ .*//'; }
_hbx_source_kinds() { "$hbx" --help 2>/dev/null | grep '^A SOURCE is' | grep -o '[a-z]*:'; }

# Offers those of the arguments that begin with `current`. Readline replaces only `piece`, its part after a : or =.
_hbx_offer() {
  local choice
  for choice in "$@"; do
    [[ $choice != "$current"* ]] || COMPREPLY+=("${choice:${#current} > ${#piece} ? ${#current} - ${#piece} : 0}")
  done
}

# Completes a value by its name in the help. Files are left to readline, which quotes them.
_hbx_value() {
  local choices
  case $1:$current in
    GAME:*) mapfile -t choices < <(_hbx_games) ;;
    SOURCE:model:*) mapfile -t choices < <(_hbx_games | sed 's/^/model:/') ;;
    SOURCE:*:*) compopt -o default ;;
    SOURCE:*) mapfile -t choices < <(_hbx_source_kinds) && compopt -o nospace ;;
    DIR:*) compopt -o dirnames ;;
    :* | N:* | TIME:* | SECONDS:*) ;;
    *) compopt -o default ;;
  esac
  _hbx_offer "${choices[@]}"
}

_hbx() {
  local hbx=${1/#\~/$HOME} piece=$2 IFS=$' \t\n' words=() operands=() current word awaited='' repeated='' given=0
  local -A options=()
  COMPREPLY=()
  _hbx_split
  current=${words[-1]}
  if [ ${#words[@]} -le 2 ]; then
    _hbx_read_help
    if [[ $current == -* ]]; then _hbx_offer "${!options[@]}"; else _hbx_offer "${operands[@]}"; fi
    return
  fi

  _hbx_read_help "${words[1]}"
  for word in "${words[@]:2:${#words[@]}-3}"; do
    if [ -n "$awaited" ]; then
      awaited=
    elif [[ $word == -?* ]]; then
      awaited=${options[$word]-}
    else
      given=$((given + 1))
    fi
  done
  if [ -n "$awaited" ]; then
    _hbx_value "$awaited"
  elif [[ $current == --*=* ]]; then
    word=${current%%=*} current=${current#*=}
    _hbx_value "${options[$word]-}"
  elif [[ $current == -* ]]; then
    _hbx_offer "${!options[@]}"
  elif [ $given -lt ${#operands[@]} ]; then
    _hbx_value "${operands[given]}"
  elif [ -n "$repeated" ]; then
    _hbx_value "$repeated"
  fi
}

complete -F _hbx hbx
