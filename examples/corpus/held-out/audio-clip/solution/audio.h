#ifndef AUDIO_H
#define AUDIO_H

int clip(int *samples, int count, int limit);
int peak(const int *samples, int count);

#endif
