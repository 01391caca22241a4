#compdef alea-cli
# Completion of alea-cli for Zsh. The program itself knows what may come next.

local output

if ! output=$(${(Q)words[1]} __complete "${words[1,CURRENT-1]} $QIPREFIX$IPREFIX$PREFIX" 2>/dev/null); then
  compset -P '--*='
  _files
fi
[[ -z $output ]] || compadd -M 'm:{[:lower:][:upper:]}={[:upper:][:lower:]}' -- ${(f)output}
