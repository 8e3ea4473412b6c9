# yaml-language-server: $schema=../../schemas/corpus.json
id: exgen-corpus
title: Sound exercises and single-defect variants of them
labels: model-labelled
