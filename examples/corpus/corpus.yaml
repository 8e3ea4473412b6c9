id: exgen-corpus
title: Sound exercises and single-defect variants of them
labels: model-labelled
