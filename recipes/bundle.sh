#!/usr/bin/env bash
# Makes a bundled model and its result files: recipes/bundle.sh zh, or en.
# Finished runs are kept, and stopped ones resume.
set -euo pipefail
cd "$(dirname "$0")/.."
language=$1

case $language in
  zh)
    data=math23k+ape210k-small+unbiasedmwp+ccf2020
    runs=(zh-c-mwp zh-gts)
    scored=(math23k/test ape210k/test math23k/valid ccf2020/valid)
    for start in c-mwp gts; do
      wordmath train $start-compact --dataset math23k --set threads=1 \
        --output runs/math23k/$start-compact-seed1
    done
    ;;
  en)
    mawps=mawps:fold0of20
    data=$mawps+$mawps+$mawps+gsm8k+gsm8k-steps+stories+exercises+svamp
    runs=(en)
    scored=(svamp/test gsm8k/test $mawps/valid gsm8k-steps/valid exercises/valid)
    ;;
esac

for run in "${runs[@]}"; do
  wordmath train "recipes/$run.toml" --dataset $data --output "runs/$run" --set threads=1
done
rm -rf "src/wordmath/bundled/$language"
wordmath pack "${runs[@]/#/runs/}" --dataset $data --output "src/wordmath/bundled/$language"
for part in "${scored[@]}"; do
  dataset=${part%/*} split=${part#*/}
  wordmath evaluate "$language" --dataset "$dataset" --split "$split" \
    --output "results/bundled/$language-${dataset%:*}-$split.json"
done
