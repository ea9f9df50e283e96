#!/usr/bin/env bash
# Installs the package outside the checkout and uses it as a newcomer would.
# It installs npm pack's tarball, or else the argument, such as git+file:///path/to/citeloom.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
server=

stop_server() {
  local pid=$server
  server=
  kill "$pid" && wait "$pid"
}
trap '[[ -z $server ]] || stop_server || true; rm -rf "$scratch"' EXIT
fail() {
  echo "check-package: $*" >&2
  exit 1
}

package=${1:-}
if [[ -z $package ]]; then
  (cd "$checkout" && timeout 600 npm pack --loglevel=warn --pack-destination "$scratch")
  package=$(echo "$scratch"/*.tgz)
fi
cd "$scratch"
echo '{ "private": true }' >package.json
timeout 900 npm install --no-audit --no-fund --prefer-offline "$package"

# Nothing listens on port 0, so no command can reach the developer's own server or data.
unset CITELOOM_URL CITELOOM_TOKEN NEO4J_URI HOST NODE_PATH
export CITELOOM_HOME=$scratch/home PORT=0
citeloom=(timeout --foreground --kill-after=60 600 node_modules/.bin/citeloom)

# Alpha's two papers have one citation between them in 2002, and two or more each in 2003.
cat >papers.csv <<'TABLE'
id,date,title,authors,author_ids,references
p1,2001,Warp tension,A. Alpha,alpha,
p2,2002,Weft density,A. Alpha,alpha,p1
p3,2003,Dye uptake,B. Beta,beta,p1; p2
p4,2003,Mordants,C. Gamma,gamma,p2
TABLE
"${citeloom[@]}" import tiny papers.csv
history=$("${citeloom[@]}" query --csv <<<'{ network(name: "tiny") { author(key: "alpha") { hIndexHistory { year hIndex } } } }')
[[ $history == $'year,hIndex\n2001,0\n2002,1\n2003,2' ]] || fail "the history is wrong: $history"

: >serve.log
"${citeloom[@]}" serve >serve.log &
server=$!
until url=$(grep -oPm1 'ready at \Khttp://[^/\s]+' serve.log); do
  kill -0 "$server" || fail "the server did not start: $(cat serve.log)"
  sleep 0.5
done
for page in /graphiql/ /; do
  answer=$(curl -sSL --noproxy '*' --max-time 30 -H 'accept: text/html' -o page.html -w '%{http_code} %{content_type}' "$url$page")
  [[ $answer == '200 text/html'* ]] && grep -qi '<html' page.html || fail "$page gave $answer"
done
grep -q '/assets/main.js' page.html || fail '/ is not the explorer'
curl -fsS --noproxy '*' --max-time 30 -o /dev/null "$url/assets/main.js" || fail "the explorer's script is missing"
stop_server || fail 'the server did not stop cleanly'
echo 'The installed package works.'
