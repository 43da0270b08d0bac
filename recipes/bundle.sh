#!/usr/bin/env bash
# Makes a bundled model and its result files: recipes/bundle.sh zh, or en.
# Finished runs are kept, and stopped ones resume.
set -euo pipefail
cd "$(dirname "$0")/.."
language=$1

# The runs grow from the first bundled models, which the recipe of that commit trains from nothing.
mkdir -p runs/first
git archive 590a87f:src/wordmath/bundled | tar -x -C runs/first

train() { # recipe, data, start
  wordmath train "recipes/$1.toml" --dataset "runs/data/$2" --output "runs/$1" \
    --set "start_from=runs/$3" --set threads=1
}

python -m recipes.mixtures "$language" "runs/data/$language"
case $language in
  zh)
    train zh-c-mwp zh first/zh
    train zh-gts-1 zh first/zh
    train zh-gts-2 zh zh-gts-1
    runs=(runs/zh-c-mwp runs/zh-gts-2) validation=unbiasedmwp
    ;;
  en)
    python -m recipes.narrow_encoder runs/first/en runs/data/en runs/en-narrow
    train en en en-narrow
    runs=(runs/en) validation=benchmarks/sets/exercises-en.tsv
    ;;
esac

rm -rf "src/wordmath/bundled/$language"
wordmath pack "${runs[@]}" --dataset $validation --output "src/wordmath/bundled/$language"
python -m recipes.confidence "$language"
recipes/score.sh "$language"
