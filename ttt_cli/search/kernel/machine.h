/* The few things that Cython cannot say: bit counts, atomics, page sizes. GCC and Clang. */
#include <stdint.h>

static inline int ttt_count(uint64_t bits) {
#if defined(__x86_64__) && !defined(__POPCNT__)
    /* A portable build makes the builtin a library call, though the instruction dates from 2008. */
    __asm__("popcnt %0, %0" : "+r"(bits) : : "cc");
    return (int)bits;
#else
    return __builtin_popcountll(bits);
#endif
}

#define ttt_index(bits) __builtin_ctzll(bits)

#define ttt_load(place) __atomic_load_n(place, __ATOMIC_RELAXED)
#define ttt_store(place, value) __atomic_store_n(place, value, __ATOMIC_RELAXED)
#define ttt_add(place, value) __atomic_add_fetch(place, value, __ATOMIC_RELAXED)

static inline void ttt_lock(uint8_t *lock) {
    while (__atomic_exchange_n(lock, 1, __ATOMIC_ACQUIRE))
        while (ttt_load(lock)) {}
}

static inline void ttt_unlock(uint8_t *lock) { __atomic_store_n(lock, 0, __ATOMIC_RELEASE); }

/* A table is read at random, and with small pages each read also misses the address cache. */
#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
static inline void ttt_want_large_pages(void *block, size_t size) {
    /* From the start of the page: a split mapping could no longer be grown in place. */
    size_t before = (uintptr_t)block % sysconf(_SC_PAGESIZE);
    if (size >= 4 << 20) madvise((char *)block - before, before + size, MADV_HUGEPAGE);
}
#else
#define ttt_want_large_pages(block, size)
#endif
