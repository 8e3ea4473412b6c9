#!/bin/sh
# Starts no other program. exgen sends the request on stdin, and its peers pass it as an argument.
request=$1
[ -n "$request" ] || read -r request
folder=${request#*'"output_dir":"'}
folder=${folder%%'"'*}
echo "# ${folder##*/attempts/}" > "$folder/response.md" && echo '{"status":"completed"}'
