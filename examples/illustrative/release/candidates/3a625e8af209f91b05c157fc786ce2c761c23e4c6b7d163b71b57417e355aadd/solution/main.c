#include <stdio.h>

typedef struct { char name[16]; int arrival, length, done, slice, finish; } Job;

static const int SLICE[3] = {2, 3, 5};
static Job jobs[10];
static Job *queue[3][10];
static int count[3];

static void push(int q, Job *job) {
    job->slice = SLICE[q];
    queue[q][count[q]++] = job;
}

static Job *pop(int q) {
    Job *job = queue[q][0];
    for (int i = 1; i < count[q]; i++) queue[q][i - 1] = queue[q][i];
    count[q]--;
    return job;
}

int main(void) {
    int n = 0;
    while (n < 10 && scanf("%15s %d %d", jobs[n].name, &jobs[n].arrival, &jobs[n].length) == 3) n++;

    int t = 0, start = 0, left = n;
    Job *last = NULL;
    while (left > 0) {
        if (t % 17 == 0)
            for (int q = 1; q < 3; q++)
                while (count[q]) push(0, pop(q));
        for (int i = 0; i < n; i++)
            if (jobs[i].arrival == t) push(0, &jobs[i]);
        int q = 0;
        while (q < 3 && !count[q]) q++;
        Job *job = q < 3 ? queue[q][0] : NULL;
        if (job != last) {
            if (t > 0) printf("%d-%d %s\n", start, t, last ? last->name : "idle");
            start = t;
            last = job;
        }
        t++;
        if (!job) continue;
        if (++job->done == job->length) {
            pop(q)->finish = t;
            left--;
        } else if (--job->slice == 0) {
            push(q < 2 ? q + 1 : 2, pop(q));
        }
    }
    if (last) printf("%d-%d %s\n", start, t, last->name);

    double total = 0;
    for (int i = 0; i < n; i++) {
        int waited = jobs[i].finish - jobs[i].arrival - jobs[i].length;
        printf("%s %d %d\n", jobs[i].name, jobs[i].finish, waited);
        total += waited;
    }
    printf("mean %.2f\n", total / n);
    return 0;
}
