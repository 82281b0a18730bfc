#!/usr/bin/env bash
# Sets up .venv on first use, then:
#   ./run.sh                 all three studies on the generated fixtures, into results/
#   ./run.sh test [ARGS]     the tests
#   ./run.sh names DIR       depth tuning on training.data, test.data and CVSplits/
#   ./run.sh census FILE     pruning on a census person file
#   ./run.sh hw DIR          five learners and Id3 on hw_* files
#   ./run.sh ANYTHING ELSE   goes to wekaid3
set -euo pipefail
root=$(cd "$(dirname "$(readlink -f "$0" 2>/dev/null || echo "$0")")" && pwd)
venv=$root/.venv

fail() { echo "run.sh: $*" >&2; exit 2; }

find_python() {
  for name in "${PYTHON:-python3}" python python3.{14,13,12,11}; do
    if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$name"
      return
    fi
  done
  fail "Python 3.11 or later is needed."
}

# install NAME TARGET: does nothing if pyproject.toml and the folder are as they were last time.
install() {
  local stamp=$venv/installed-$1
  [[ $stamp -nt $root/pyproject.toml && $(<"$stamp") == "$root" ]] && return
  echo "run.sh: installing into $venv" >&2
  if [[ ! -f $venv/installed-program || $(<"$venv/installed-program") != "$root" ]]; then
    python=$(find_python)
    "$python" -m venv --clear "$venv" >&2
  fi
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$2" >&2 </dev/null
  # pip leaves an editable package uncompiled, which can double the time of a small run.
  "$venv/bin/python" -m compileall -q "$root/wekaid3" >&2
  echo "$root" | tee "$venv/installed-program" >"$stamp"
}

wekaid3() { "$venv/bin/wekaid3" "$@"; }

names_study() {
  local out=results/names folds=() file
  mkdir -p $out
  wekaid3 convert "$1/training.data" --from names -o $out/training.arff
  wekaid3 convert "$1/test.data" --from names -o $out/test.arff
  for file in "$1"/CVSplits/*.data; do
    folds+=("$out/fold${#folds[@]}.arff")
    wekaid3 convert "$file" --from names -o "${folds[${#folds[@]} - 1]}"
  done
  wekaid3 tune -t $out/training.arff -T $out/test.arff --folds "${folds[@]}" \
    --max-depth 1,2,3,4,5,10,15,20 --plot $out/depth.png | tee $out/tuning.txt
}

census_study() {
  local out=results/census rows part
  mkdir -p $out
  wekaid3 convert "$1" --from census -o $out/all.arff
  rows=$(($(sed '1,/^@data/d' $out/all.arff | wc -l)))
  part=$((rows < 15000 ? rows / 3 : 5000))
  ((part > 0)) || fail "$1 has too few rows."
  wekaid3 convert $out/all.arff --rows 1-$part -o $out/train.arff
  wekaid3 convert $out/all.arff --rows $((part + 1))-$((2 * part)) -o $out/validation.arff
  wekaid3 convert $out/all.arff --rows $((2 * part + 1))- -o $out/test.arff
  wekaid3 prune -t $out/train.arff --validation $out/validation.arff -T $out/test.arff \
    --draw $out/pruned.png | tee $out/pruning.txt
}

hw_study() {
  mkdir -p results/hw
  wekaid3 batch "$1" -o results/hw | tee results/hw/tables.txt
}

if [[ ${1:-} == test ]]; then
  install tests "${root}[test]"
  cd "$root"
  exec "$venv/bin/python" -m pytest "${@:2}"
fi
install program "$root"
if (($# == 0)); then
  names_study "$root/fixtures/names"
  census_study "$root/fixtures/census.csv"
  hw_study "$root/fixtures/hw"
  echo "run.sh: the answers are in $PWD/results" >&2
elif [[ $1 =~ ^(names|census|hw)$ ]]; then
  (($# == 2)) || fail "usage: ./run.sh names DIR | census FILE | hw DIR"
  "$1_study" "$2"
else
  exec "$venv/bin/wekaid3" "$@"
fi
