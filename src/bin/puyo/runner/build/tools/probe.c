/* Linked into a C or C++ program that has failed, to tell what it would keep to itself: the stack
 * of its crash, and the calls that were denied. It is valid in every version of both languages. */
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unwind.h>

/* RTLD_NEXT, which the header shows only on request. */
#define NEXT ((void*)-1L)

static void tell(const char* subject) {
    int error = errno;
    if (error == EACCES || error == EPERM || error == EAGAIN || error == EXDEV) {
        dprintf(2, "\nprobe: %s: %s\n", subject, strerror(error));
    }
    errno = error;
}

/* Stands in for a call of the C library, unless the program has a function of that name. */
#define WATCH(type, call, failure, subject)                                         \
    type watch_##call(long a, long b, long c) __asm__(#call) __attribute__((weak)); \
    type watch_##call(long a, long b, long c) {                                     \
        type result = ((type (*)(long, long, long))dlsym(NEXT, #call))(a, b, c);    \
        if (result == (failure)) tell(subject);                                     \
        return result;                                                              \
    }

WATCH(long, fopen, 0, (char*)a)
WATCH(long, fopen64, 0, (char*)a)
WATCH(long, freopen, 0, (char*)a)
WATCH(long, opendir, 0, (char*)a)
WATCH(int, open, -1, (char*)a)
WATCH(int, mkdir, -1, (char*)a)
WATCH(int, remove, -1, (char*)a)
WATCH(int, rename, -1, (char*)a)
WATCH(int, unlink, -1, (char*)a)
WATCH(int, chmod, -1, "chmod")
WATCH(int, fork, -1, "fork")
WATCH(int, kill, -1, "kill")
WATCH(int, socket, -1, "socket")

static _Unwind_Reason_Code print_frame(struct _Unwind_Context* frame, void* count) {
    int is_exact = 0;
    unsigned long address = _Unwind_GetIPInfo(frame, &is_exact);
    /* A caller's address is that of the instruction after its call. */
    dprintf(2, "\nstack address %#lx\n", is_exact ? address : address - 1);
    return ++*(int*)count < 40 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void print_stack(int number) {
    int count = 0;
    _Unwind_Backtrace(print_frame, &count);
    raise(number);
}

__attribute__((constructor(101))) static void watch_for_crashes(void) {
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    /* The program's own stack may be full. */
    static char room[1 << 16];
    static stack_t stack;
    static struct sigaction action;
    unsigned index;
    stack.ss_sp = room;
    stack.ss_size = sizeof room;
    sigaltstack(&stack, NULL);
    action.sa_handler = print_stack;
    action.sa_flags = SA_ONSTACK | SA_RESETHAND;
    for (index = 0; index < sizeof crashes / sizeof *crashes; index++) {
        sigaction(crashes[index], &action, NULL);
    }
}
