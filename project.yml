title: zh-address
description: Trains and measures the models of zh-address. docs/training.md is the guide.

vars:
  # For evaluate and predict: a trained folder, or zh_address for the shipped model.
  model: training/fast/model-last
  test: corpus/converted/dev.spacy
  steps: 6000
  shipped_steps: 10000
  # For finetune: your CoNLL or JSON Lines file.
  labelled: assets/labelled.jsonl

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
  # For the segmenters; fetched with --extra. PKU's terms allow research only.
  - dest: assets/segmentation/zh_gsdsimp-ud-train.iob2
    url: https://raw.githubusercontent.com/UniversalNER/UNER_Chinese-GSDSIMP/1f0307599dece7b83f4cba90ce9b63ef37a7b162/zh_gsdsimp-ud-train.iob2
    extra: true
  - dest: assets/segmentation/zh_gsdsimp-ud-dev.iob2
    url: https://raw.githubusercontent.com/UniversalNER/UNER_Chinese-GSDSIMP/1f0307599dece7b83f4cba90ce9b63ef37a7b162/zh_gsdsimp-ud-dev.iob2
    extra: true
  - dest: assets/segmentation/zh_gsdsimp-ud-test.iob2
    url: https://raw.githubusercontent.com/UniversalNER/UNER_Chinese-GSDSIMP/1f0307599dece7b83f4cba90ce9b63ef37a7b162/zh_gsdsimp-ud-test.iob2
    extra: true
  - dest: assets/segmentation/pku_train.txt
    url: https://raw.githubusercontent.com/yuikns/icwb2-data/873a51fa6234c644126d2f2c5c603a97809d2e49/training/pku_training.utf8
    extra: true
  - dest: assets/segmentation/pku_test.txt
    url: https://raw.githubusercontent.com/yuikns/icwb2-data/873a51fa6234c644126d2f2c5c603a97809d2e49/gold/pku_test_gold.utf8
    extra: true

workflows:
  train: [convert, train-fast]
  shipped: [convert, train-shipped, package]
  teacher: [convert, train-transformer, train-assistant]
  distil: [teach, convert, train-shipped]
  segmenter: [convert, prepare-words, pretrain-window, train-window, package-segmenter]
  segmenters-pku: [prepare-pku, train-matching, train-blocks, correct-blocks, pretrain-transition, train-transition]

commands:
  - name: convert
    help: Convert whichever corpora are in assets/.
    script: [python scripts/convert.py]

  - name: train-fast
    help: Train the fast tagger in a few minutes, from generated addresses and any converted corpora.
    script: ["python -m spacy train configs/fast.cfg --output training/fast --training.max_steps ${vars.steps}"]

  - name: train-shipped
    help: Train the fast tagger for as long as the shipped one was.
    script: ["python -m spacy train configs/fast.cfg --output training/shipped --training.max_steps ${vars.shipped_steps}"]

  - name: package
    help: Round and calibrate that tagger, and put it in zh_address/.
    script:
      - python scripts/package.py training/shipped/model-last corpus/converted/heldout.spacy corpus/converted/nationwide_dev.spacy

  - name: finetune
    help: Fine-tune the shipped pipeline on your own labelled file.
    script: ["python scripts/finetune.py '${vars.labelled}' training/finetuned"]

  - name: train-ruler-baseline
    help: The competition's baseline.
    script: [python -m spacy train configs/ruler_baseline.cfg --output training/ruler_baseline]

  - name: train-ruler
    help: The ruler with the division table and regular expressions.
    script: [python -m spacy train configs/ruler.cfg --output training/ruler]

  - name: train-features
    help: The CRF over feature templates.
    script: [python -m spacy train configs/features.cfg --output training/features]

  - name: train-bilstm
    help: The BiLSTM under the CRF.
    script: [python -m spacy train configs/bilstm.cfg --output training/bilstm]

  - name: train-generated
    help: The fast tagger, on generated text alone.
    script: [python -m spacy train configs/generated.cfg --output training/generated]

  - name: train-transformer
    help: BERT under the CRF. Needs the transformers extra; resumes if it was stopped.
    script: [python scripts/train_resumably.py configs/transformer.cfg --output training/transformer --average-last 4]

  - name: train-transformer-prompt
    help: The same, with a prompt.
    script:
      - python scripts/train_resumably.py configs/transformer_prompt.cfg --output training/transformer_prompt --average-last 4

  - name: pretrain-transformer
    help: Masked-character pretraining on the unlabelled addresses.
    script: [python scripts/pretrain_transformer.py corpus/converted/unlabelled.txt training/pretrained]

  - name: train-assistant
    help: The fast tagger with no teacher. It votes beside the transformer, and knows the labels that CCKS lacks.
    script:
      - >-
        python -m spacy train configs/fast.cfg --output training/assistant --training.max_steps 3000
        --training.dropout 0.3 --corpora.train.weights [0.4,0.35,0] --corpora.train.generated 0.25
        --corpora.train.varied 0.35

  - name: teach
    help: Add the teacher's tags for the unlabelled addresses that have none yet.
    script:
      - python scripts/convert.py
      - >-
        python scripts/teach.py corpus/converted/unlabelled.txt corpus/teacher_tags.xz
        --member training/transformer/model-averaged 0.75 --member training/assistant/model-last 0.25
        --extras training/assistant/model-last

  - name: evaluate
    help: Score a model on a DocBin.
    script: ["python -m spacy evaluate ${vars.model} ${vars.test} --output metrics/scores.json"]

  - name: predict
    help: Tag the competition's test file, in its submission format.
    script: ["python scripts/predict.py ${vars.model} assets/ccks2021/final_test.txt metrics/submission.txt"]

  - name: prepare-words
    help: Write the shipped segmenter's dictionary, corpora and pretraining text. Needs jieba.
    script:
      - python scripts/segmentation/prepare.py shipped

  - name: pretrain-window
    help: Pretrain its window network on the four tasks.
    script:
      - python scripts/segmentation/pretrain.py configs/segmenter_window.cfg corpus/converted/segmentation/shipped training/segmenter_window/pretrained --without-bigrams

  - name: train-window
    help: Train it on GSDSimp and addresses.
    script:
      - python -m spacy train configs/segmenter_window.cfg --output training/segmenter_window --paths.pretrained training/segmenter_window/pretrained

  - name: package-segmenter
    help: Round it, and put it in zh_address/.
    script:
      - python scripts/segmentation/package.py training/segmenter_window/model-last

  - name: prepare-pku
    help: Write the corpora and pretraining text of the PKU benchmark. Needs jieba.
    script:
      - python scripts/segmentation/prepare.py pku

  - name: train-matching
    help: Forward maximum matching over PKU's words.
    script:
      - python -m spacy train configs/segmenter_matching.cfg --output training/segmenter_matching

  - name: train-blocks
    help: The back-propagation network, on maximum matching's cuts.
    script:
      - python -m spacy train configs/segmenter_blocks.cfg --output training/segmenter_blocks

  - name: correct-blocks
    help: Teach that network five ambiguous sentences, in 3,000 passes.
    script:
      - python -m spacy train configs/segmenter_blocks.cfg --output training/segmenter_blocks_corrected --paths.pretrained training/segmenter_blocks/model-last/address_segmenter --paths.train '["examples/ambiguous.txt"]' --training.optimizer.learn_rate 0.0001

  - name: pretrain-transition
    help: Pretrain the transition system's window network and word embeddings.
    script:
      - python scripts/segmentation/pretrain.py configs/segmenter_transition.cfg corpus/converted/segmentation/pku training/segmenter_transition/pretrained

  - name: train-transition
    help: The transition system, on PKU.
    script:
      - python -m spacy train configs/segmenter_transition.cfg --output training/segmenter_transition --paths.pretrained training/segmenter_transition/pretrained
