#!/usr/bin/env bash
# Writes a bundled model's result files: recipes/score.sh zh, or en.
set -euo pipefail
cd "$(dirname "$0")/.."
language=$1

score() { # the result's name, dataset, split
  wordmath evaluate "$language" --dataset "$2" --split "$3" \
    --output "results/bundled/$language-$1.json" | sed -n 1,2p
}

case $language in
  zh)
    score math23k-test math23k test
    for name in cmath unbiasedmwp-several; do score $name-valid $name valid; done
    ;;
  en)
    score svamp-test svamp test
    for name in ew10k mathcamps; do score $name-valid $name valid; done
    ;;
esac
for name in irrelevant pairs; do # a file's `test` split is all of it
  score $name-valid "benchmarks/sets/$name-$language.jsonl" test
done
score lacking-valid "benchmarks/sets/lacking-$language.tsv" test
case $language in
  zh)
    score math23k-valid math23k valid
    score ape210k-test ape210k test
    ;;
  en)
    score exercises-valid benchmarks/sets/exercises-en.tsv test
    score gsm8k-test gsm8k test
    ;;
esac
