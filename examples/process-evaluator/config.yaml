# yaml-language-server: $schema=../../schemas/evaluator.json
id: statement-length
version: "1"
command: [bun, evaluator.ts]
env: [] # names with KEY, TOKEN, SECRET or PASSWORD in them are masked in all that is saved
timeout: 30s
parameters: { least_words: 20 }
