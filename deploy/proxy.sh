#!/bin/sh
# Fills the addresses into nginx.conf, and runs nginx.
#   LISTEN            a port, or an address and a port
#   NODES             NAME=HOST:PORT for each game node, where NAME is its NODE_NAME
#   CERTIFICATE, KEY  PEM files, for TLS. If both are unset or /dev/null, it serves plain HTTP.
set -eu
: "${LISTEN:?}" "${NODES:?}" "${CERTIFICATE:=/dev/null}" "${KEY:=/dev/null}"

folder=$(mktemp -d)
cp "$(dirname "$0")/nginx.conf" "$folder"

for node in $NODES; do
  echo "server ${node#*=} fail_timeout=2s;" >>"$folder/nodes.conf"
  echo "${node%%=*} ${node#*=};" >>"$folder/owners.conf"
done

# Anything else, a mistyped path too, asks for TLS: nginx then refuses to start, and does not fall back.
if [ -c "$CERTIFICATE" ] && [ -c "$KEY" ]; then
  echo "listen $LISTEN;"
else
  echo "listen $LISTEN ssl; ssl_certificate \"$CERTIFICATE\"; ssl_certificate_key \"$KEY\";"
fi >"$folder/listen.conf"

exec nginx -e stderr -p "$folder" -c "$folder/nginx.conf"
