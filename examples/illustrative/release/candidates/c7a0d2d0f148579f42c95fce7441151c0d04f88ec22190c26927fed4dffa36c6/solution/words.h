#ifndef WORDS_H
#define WORDS_H
void reverse_words(char *s);
#endif
