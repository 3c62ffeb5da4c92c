#compdef bwchain

_bwchain() {
  local -a given=("${(@Q)words[1,CURRENT-1]}") lines candidates
  given=("${(@)given/#\~\//$HOME/}")
  lines=("${(@f)$("$given[1]" __complete "${(@)given[2,-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
  compset -P 1 '--*='
  case $lines[1] in
    scripts) _files -g '*.chain' ;;
    files) _files ;;
    folders) _files -/ ;;
    words)
      local line word
      local -a parameters_to_set
      for line in "${(@)lines[2,-1]}"; do
        word=${${${line%%$'\t'*}//\\/\\\\}//:/\\:}
        [[ $line == *$'\t' ]] || word+=:${line#*$'\t'}
        if [[ $line == *=$'\t'* ]]; then parameters_to_set+=("$word"); else candidates+=("$word"); fi
      done
      _describe bwchain candidates -- parameters_to_set -S ''
      ;;
  esac
}

# It is either loaded from a folder of $fpath when first needed, or sourced.
if [[ $funcstack[1] == _bwchain ]]; then _bwchain "$@"; else compdef _bwchain bwchain; fi
