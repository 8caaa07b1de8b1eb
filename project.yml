title: zh-address
description: Trains and measures the models of zh-address. docs/training.md is the guide.

vars:
  # For evaluate and predict: a trained folder, or zh_address for the shipped model.
  model: training/fast/model-last
  test: corpus/converted/dev.spacy
  steps: 6000
  shipped_steps: 30000
  # For finetune: your CoNLL or JSON Lines file.
  labelled: assets/labelled.jsonl
  # For teach and distil: addresses, one a line, and the file that keeps the teacher's tags for them.
  unlabelled: corpus/converted/unlabelled.txt
  teacher_tags: corpus/teacher_tags.xz

directories: [assets, corpus/converted, training, metrics]

assets:
  - dest: assets/ccks2021/train.conll
    url: https://raw.githubusercontent.com/skyfaker/chinese_address_extract/33d5891827bcf19639bca46521025deea2dc1f10/train_data/raw_data/train.conll
    checksum: 55128412bd3ac89bf2c935184bf8a8da
  - dest: assets/ccks2021/dev.conll
    url: https://raw.githubusercontent.com/skyfaker/chinese_address_extract/33d5891827bcf19639bca46521025deea2dc1f10/train_data/raw_data/dev.conll
    checksum: 3f947be19c0f3ab83810c83e29184e90
  - dest: assets/ccks2021/final_test.txt
    url: https://raw.githubusercontent.com/skyfaker/chinese_address_extract/33d5891827bcf19639bca46521025deea2dc1f10/train_data/final_test.txt
    checksum: 6847ebd27c11cca0c960ccc3a60c1eeb

workflows:
  train: [convert, train-fast]
  shipped: [convert, train-shipped, package]
  distil: [teach, train-student]

commands:
  - name: convert
    help: Convert whichever corpora are in assets/.
    script: [python scripts/convert.py]

  - name: train-fast
    help: Train the fast tagger in a few minutes, from generated addresses and any converted corpora.
    script: ["python -m spacy train configs/fast.cfg --output training/fast --training.max_steps ${vars.steps}"]

  - name: evaluate
    help: Score a model on a DocBin.
    script: ["python -m spacy evaluate ${vars.model} ${vars.test} --output metrics/scores.json"]

  - name: predict
    help: Tag the competition's test file, in its submission format.
    script: ["python scripts/predict.py ${vars.model} assets/ccks2021/final_test.txt metrics/submission.txt"]
