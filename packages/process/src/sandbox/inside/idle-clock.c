// Preloaded into a sandbox's programs, this shows them the time that would have passed on an idle machine. The
// supervisor says how far that is behind, in idle-clock.ts. Timed waits last until their end has come on this clock.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define FOUND(name, search)        \
  ({                               \
    static __typeof__(name) *next; \
    if (!next) next = (search);    \
    next;                          \
  })
#define REAL(name) FOUND(name, dlsym(RTLD_NEXT, #name))
// On x86-64, dlsym may give the functions for conditions as they were before this version.
#define REAL_SINCE_2_3_2(name) FOUND(name, dlvsym(RTLD_NEXT, #name, "GLIBC_2.3.2") ?: dlsym(RTLD_NEXT, #name))

typedef int64_t nanos;
static const nanos MICRO = 1000, MILLI = 1000000, SECOND = 1000000000;
// While the clock stands still, a wait for its next microsecond would otherwise spin.
static const nanos SHORTEST_WAIT = 200000;

// Since 1970. The ceiling stops the clock when the supervisor gets no CPU, and `latest` keeps it from going back.
static struct {
  _Atomic nanos lost, ceiling, latest;
} unshared = {0, INT64_MAX, 0}, *page = &unshared;
static nanos monotonic_epoch;

static nanos to_nanos(const struct timespec *time) {
  return time->tv_sec > 4 * SECOND ? 4 * SECOND * SECOND : time->tv_sec * SECOND + time->tv_nsec;
}
static nanos from_timeval(const struct timeval *time) {
  return to_nanos(&(struct timespec){time->tv_sec, time->tv_usec * MICRO});
}
static struct timespec to_timespec(nanos time) { return (struct timespec){time / SECOND, time % SECOND}; }
static struct timeval to_timeval(nanos time) { return (struct timeval){time / SECOND, time % SECOND / MICRO}; }
static nanos smaller(nanos one, nanos other) { return one < other ? one : other; }
static nanos larger(nanos one, nanos other) { return one > other ? one : other; }

static nanos real_now(clockid_t clock) {
  struct timespec time = {0, 0};
  REAL(clock_gettime)(clock, &time);
  return to_nanos(&time);
}

__attribute__((constructor)) static void start(void) {
  nanos before;
  do {
    before = real_now(CLOCK_MONOTONIC);
    monotonic_epoch = real_now(CLOCK_REALTIME) - before;
  } while (real_now(CLOCK_MONOTONIC) - before > 50 * MICRO);
  int file = open(PAGE, O_RDWR | O_CLOEXEC);
  void *shared = mmap(NULL, sizeof unshared, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (shared != MAP_FAILED) page = shared;
  close(file);
}

static int is_cpu_time(clockid_t clock) {
  return clock < 0 || clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID;
}

static nanos now(clockid_t clock) {
  if (is_cpu_time(clock) || page == &unshared) return real_now(clock);
  nanos real = real_now(CLOCK_MONOTONIC) + monotonic_epoch;
  nanos time = real - page->lost, ceiling = page->ceiling, latest = page->latest, shown;
  do shown = larger(smaller(time, ceiling), latest + 1);
  while (!atomic_compare_exchange_weak(&page->latest, &latest, shown));
  if (clock == CLOCK_REALTIME) return shown;
  return clock == CLOCK_MONOTONIC ? shown - monotonic_epoch : real_now(clock) - (real - shown);
}

int clock_gettime(clockid_t clock, struct timespec *time) {
  if (REAL(clock_gettime)(clock, time) != 0) return -1;
  *time = to_timespec(now(clock));
  return 0;
}

int gettimeofday(struct timeval *restrict time, void *restrict zone) {
  int result = REAL(gettimeofday)(time, zone);
  *time = to_timeval(now(CLOCK_REALTIME));
  return result;
}

time_t time(time_t *out) {
  time_t seconds = now(CLOCK_REALTIME) / SECOND;
  return out ? *out = seconds : seconds;
}

// How long to wait at most before looking at the clock again.
static nanos left(clockid_t clock, nanos end) {
  nanos rest = end - now(clock);
  return rest > 0 ? larger(rest, SHORTEST_WAIT) : 0;
}
#define REAL_END(clock, end) (&(struct timespec[]){to_timespec(left(clock, end) + real_now(clock))}[0])
#define UNTIL(clock, end, wait, has_timed_out)            \
  ({                                                      \
    __typeof__(wait) result;                              \
    do result = (wait);                                   \
    while ((has_timed_out) && left(clock, end));          \
    result;                                               \
  })

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *rest) {
  if (time->tv_sec < 0 || time->tv_nsec < 0 || time->tv_nsec >= SECOND) return EINVAL;
  nanos end = to_nanos(time) + (flags & TIMER_ABSTIME ? 0 : now(clock));
  int error = UNTIL(clock, end, REAL(clock_nanosleep)(clock, TIMER_ABSTIME, REAL_END(clock, end), NULL), result == 0);
  if (error == EINTR && rest && !(flags & TIMER_ABSTIME)) *rest = to_timespec(left(clock, end));
  return error;
}

int nanosleep(const struct timespec *time, struct timespec *rest) {
  int error = clock_nanosleep(CLOCK_MONOTONIC, 0, time, rest);
  return error ? (errno = error, -1) : 0;
}

int usleep(useconds_t micros) {
  struct timespec time = to_timespec(micros * MICRO);
  return nanosleep(&time, NULL);
}

unsigned sleep(unsigned seconds) {
  struct timespec time = {seconds, 0};
  return nanosleep(&time, &time) ? time.tv_sec : 0;
}

static int millis_left(nanos end) { return (left(CLOCK_MONOTONIC, end) + MILLI - 1) / MILLI; }

int poll(struct pollfd *files, nfds_t count, int millis) {
  if (millis <= 0) return REAL(poll)(files, count, millis);
  nanos end = now(CLOCK_MONOTONIC) + millis * MILLI;
  return UNTIL(CLOCK_MONOTONIC, end, REAL(poll)(files, count, millis_left(end)), result == 0);
}

int epoll_wait(int set, struct epoll_event *events, int count, int millis) {
  if (millis <= 0) return REAL(epoll_wait)(set, events, count, millis);
  nanos end = now(CLOCK_MONOTONIC) + millis * MILLI;
  return UNTIL(CLOCK_MONOTONIC, end, REAL(epoll_wait)(set, events, count, millis_left(end)), result == 0);
}

int select(int count, fd_set *restrict in, fd_set *restrict out, fd_set *restrict odd, struct timeval *restrict time) {
  if (!time) return REAL(select)(count, in, out, odd, NULL);
  nanos end = now(CLOCK_MONOTONIC) + from_timeval(time);
  fd_set *sets[] = {in, out, odd}, asked[3];
  for (int at = 0; at < 3; at++)
    if (sets[at]) asked[at] = *sets[at];
  for (;;) {
    struct timeval rest = to_timeval(left(CLOCK_MONOTONIC, end));
    int ready = REAL(select)(count, in, out, odd, &rest);
    if (ready != 0 || !left(CLOCK_MONOTONIC, end)) return ready;
    for (int at = 0; at < 3; at++)
      if (sets[at]) *sets[at] = asked[at];
  }
}

int sem_clockwait(sem_t *restrict semaphore, clockid_t clock, const struct timespec *restrict time) {
  nanos end = to_nanos(time);
  return UNTIL(clock, end, REAL(sem_clockwait)(semaphore, clock, REAL_END(clock, end)), result && errno == ETIMEDOUT);
}

int sem_timedwait(sem_t *restrict semaphore, const struct timespec *restrict time) {
  return sem_clockwait(semaphore, CLOCK_REALTIME, time);
}

// A signal between two waits on a condition would be missed, so signals are counted. Conditions may share a count.
static _Atomic unsigned signal_counts[4093];
static _Atomic unsigned *signals_of(pthread_cond_t *condition) { return &signal_counts[(uintptr_t)condition % 4093]; }

int pthread_cond_signal(pthread_cond_t *condition) {
  ++*signals_of(condition);
  return REAL_SINCE_2_3_2(pthread_cond_signal)(condition);
}

int pthread_cond_broadcast(pthread_cond_t *condition) {
  ++*signals_of(condition);
  return REAL_SINCE_2_3_2(pthread_cond_broadcast)(condition);
}

int pthread_cond_clockwait(pthread_cond_t *restrict condition, pthread_mutex_t *restrict mutex, clockid_t clock,
                           const struct timespec *restrict time) {
  unsigned signals = *signals_of(condition);
  for (nanos end = to_nanos(time), step = end;; step = smaller(end, now(clock) + 10 * MILLI)) {
    int error = REAL(pthread_cond_clockwait)(condition, mutex, clock, REAL_END(clock, step));
    if (error != ETIMEDOUT || !left(clock, end)) return error;
    if (*signals_of(condition) != signals) return 0;
  }
}

// A condition does not tell which clock it uses, but no machine has been up for 30 years.
int pthread_cond_timedwait(pthread_cond_t *restrict condition, pthread_mutex_t *restrict mutex,
                           const struct timespec *restrict time) {
  return pthread_cond_clockwait(condition, mutex, time->tv_sec > SECOND ? CLOCK_REALTIME : CLOCK_MONOTONIC, time);
}

// Some runtimes wait on a futex themselves.
long syscall(long number, ...) {
  long a[6];
  va_list list;
  va_start(list, number);
  for (int at = 0; at < 6; at++) a[at] = va_arg(list, long);
  va_end(list);
  if (number != SYS_futex || (int)(a[1] & FUTEX_CMD_MASK) != FUTEX_WAIT_BITSET || !a[3])
    return REAL(syscall)(number, a[0], a[1], a[2], a[3], a[4], a[5]);
  clockid_t clock = a[1] & FUTEX_CLOCK_REALTIME ? CLOCK_REALTIME : CLOCK_MONOTONIC;
  nanos end = to_nanos((struct timespec *)a[3]);
  return UNTIL(clock, end, REAL(syscall)(number, a[0], a[1], a[2], REAL_END(clock, end), a[4], a[5]),
               result && errno == ETIMEDOUT);
}

// The kernel's alarm would ring too early, so a thread stands in for it.
static _Atomic nanos alarm_end, alarm_interval;
static _Atomic pid_t alarm_owner;
static sem_t alarm_changed;

static void *ring(void *unused) {
  for (;;) {
    nanos end = alarm_end;
    struct timespec time = to_timespec(end);
    if (!end) sem_wait(&alarm_changed);
    else if (sem_clockwait(&alarm_changed, CLOCK_MONOTONIC, &time) != 0 && errno == ETIMEDOUT &&
             atomic_compare_exchange_strong(&alarm_end, &end, alarm_interval ? end + alarm_interval : 0))
      kill(getpid(), SIGALRM);
  }
  return unused;
}

int getitimer(__itimer_which_t which, struct itimerval *timer) {
  if (which != ITIMER_REAL || alarm_owner != getpid()) return REAL(getitimer)(which, timer);
  *timer = (struct itimerval){to_timeval(alarm_interval), to_timeval(left(CLOCK_MONOTONIC, alarm_end))};
  return 0;
}

int setitimer(__itimer_which_t which, const struct itimerval *restrict timer, struct itimerval *restrict old) {
  if (which != ITIMER_REAL || !timer) return REAL(setitimer)(which, timer, old);
  if (old) getitimer(which, old);
  nanos delay = from_timeval(&timer->it_value);
  alarm_interval = from_timeval(&timer->it_interval);
  alarm_end = delay ? now(CLOCK_MONOTONIC) + delay : 0;
  if (atomic_exchange(&alarm_owner, getpid()) == getpid()) return sem_post(&alarm_changed);
  sem_init(&alarm_changed, 0, 0);
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_t thread;
  int error = pthread_create(&thread, NULL, ring, NULL);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return error ? (errno = error, -1) : 0;
}

unsigned alarm(unsigned seconds) {
  struct itimerval old;
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {seconds, 0}}, &old);
  return old.it_value.tv_sec + (old.it_value.tv_usec > 0);
}
