#compdef byway
# The program itself says what may come next.
local line found=1 typed=$PREFIX
local -a offers
compset -P '-[^=]#='
for line in ${(f)"$(${~words[1]} --complete "${(@)words[2,CURRENT-1]}" "$typed" 2>/dev/null)"}; do
  case $line in
  :files) _files && found=0 ;;
  :folders) _files -/ && found=0 ;;
  *) offers+=("${line/$'\t'/:}") ;;
  esac
done
_describe byway offers && found=0
return found
