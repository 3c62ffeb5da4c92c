# Completion for bwchain in bash.

_bwchain() {
  # Bash also breaks words at = and :, so what no blank parts is put together again.
  local rest=${COMP_LINE:0:COMP_POINT} words=("") part
  rest=${rest#"${rest%%[![:space:]]*}"}
  for part in "${COMP_WORDS[@]:0:COMP_CWORD+1}"; do
    [[ $rest == [[:space:]]* ]] && words+=("")
    rest=${rest#"${rest%%[![:space:]]*}"}
    words[-1]+=${rest:0:${#part}}
    rest=${rest:${#part}}
  done
  local typed=${words[-1]} tail=${2//\\/}
  words=("${words[@]//[\\\"\']/}")
  words=("${words[@]/#\~\//$HOME/}")

  local lines
  mapfile -t lines < <("${words[0]}" __complete "${words[@]:1}" 2>/dev/null)
  COMPREPLY=()
  case ${lines[0]-} in
    scripts) mapfile -t COMPREPLY < <(compgen -o plusdirs -f -X '!*.chain' -- "$tail") ;;
    files) mapfile -t COMPREPLY < <(compgen -f -- "$tail") ;;
    folders) mapfile -t COMPREPLY < <(compgen -d -- "$tail") ;;
  esac
  if [[ ${lines[0]-} != words ]]; then
    compopt -o filenames
    return
  fi

  # Only the tail, after the last = or :, is replaced.
  local value=${words[-1]} line word
  [[ $value == --*=* ]] && value=${value#*=}
  for line in "${lines[@]:1}"; do
    word=${line%%$'\t'*}
    word=${word:${#value}-${#tail}}
    [[ $word == *= ]] && compopt -o nospace
    [[ $typed == [\"\']* ]] || printf -v word %q "$word"
    [[ $typed == \'* ]] && word=${word//\'/\'\\\'\'}
    [[ $typed == \"* && $word == *[\"\$\\!]* ]] || COMPREPLY+=("$word")
  done
}

complete -F _bwchain bwchain
