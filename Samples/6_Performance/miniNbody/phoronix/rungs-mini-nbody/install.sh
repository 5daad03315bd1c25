#!/bin/sh
# Writes the launcher, which the suite calls with a sweep script's name. Rungs must be on PATH.
if ! program=$(command -v miniNbody); then
  echo "miniNbody is not on PATH: add Rungs' bin folder to it" >&2
  echo 1 >~/install-exit-status
  exit 1
fi
ln -sfn "$(cd "$(dirname "$program")" && pwd)" rungs-bin

cat >rungs-mini-nbody <<'EOF'
#!/bin/sh
script=$1
shift
"./rungs-bin/$script" "$@" >"$LOG_FILE" 2>&1
echo $? >~/test-exit-status
EOF
chmod +x rungs-mini-nbody
echo 0 >~/install-exit-status
