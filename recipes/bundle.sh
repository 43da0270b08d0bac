#!/usr/bin/env bash
# Trains a bundled model further, and writes its result files: recipes/bundle.sh zh, or en.
# Finished runs are kept, and stopped ones resume. For another round, delete runs/bundle.
# Further arguments go to each `wordmath train`, as in `--set minutes=120`.
set -euo pipefail
cd "$(dirname "$0")/.."
language=$1
bundled=src/wordmath/bundled/$language
work=runs/bundle/$language
shift

# The runs start from a copy, since the bundled model is replaced at the end.
mkdir -p "$work"
[ -d "$work/start" ] || cp -r "$bundled" "$work/start"

case $language in
  zh) members=(zh-gts:zh zh-c-mwp:zh) validation=unbiasedmwp ;;
  en) members=(en-gts:en en-minilm:en-short) validation=benchmarks/sets/exercises-en.tsv ;;
esac

runs=()
for member in "${members[@]}"; do
  recipe=${member%:*} data=$work/data/${member#*:}
  [ -f "$data/contents.json" ] || python -m recipes.mixtures "${member#*:}" "$data"
  wordmath train "recipes/$recipe.toml" --dataset "$data" --output "$work/$recipe" \
    --set "start_from=$work/start" --set threads=1 "$@"
  runs+=("$work/$recipe")
done

rm -rf "$work/packed"
wordmath pack "${runs[@]}" --dataset $validation --output "$work/packed"
rm -rf "$bundled"
mv "$work/packed" "$bundled"
python -m recipes.confidence "$language"
recipes/score.sh "$language"
