#include "math/float_mode.h"

#if defined(__x86_64__)
// MXCSR: round to nearest, keep denormals, mask every exception. The low six bits only record exceptions.
#define FLOAT_MODE_STANDARD 0x1F80U
static uint64_t float_mode_read(void) {
    uint32_t mode;
    __asm__ volatile("stmxcsr %0" : "=m"(mode));
    return mode & ~0x3FU;
}
static void float_mode_write(uint64_t mode) {
    uint32_t word = (uint32_t)mode;
    __asm__ volatile("ldmxcsr %0" : : "m"(word) : "memory");
}
#elif defined(__aarch64__)
#define FLOAT_MODE_STANDARD 0U
static uint64_t float_mode_read(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
static void float_mode_write(uint64_t mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#elif defined(__wasm__)
#define FLOAT_MODE_STANDARD 0U // WebAssembly has one mode
static uint64_t float_mode_read(void) { return FLOAT_MODE_STANDARD; }
static void float_mode_write(uint64_t mode) { (void)mode; }
#else
#error "Skua supports x86-64, ARM64 and WebAssembly"
#endif

uint64_t sk_float_mode_enter(void) {
    uint64_t hosts = float_mode_read();
    if (hosts != FLOAT_MODE_STANDARD) float_mode_write(FLOAT_MODE_STANDARD);
    return hosts;
}

void sk_float_mode_leave(const uint64_t *hosts) {
    if (*hosts != FLOAT_MODE_STANDARD) float_mode_write(*hosts);
}

// The product needs 25 bits. Rounded first, it cancels to zero; fused with the subtraction, it does not.
static bool is_fused(void) {
    volatile float factor = 1 + 0x1p-12F, rounded = 1 + 0x1p-11F;
    return factor * factor - rounded != 0;
}

// Adding 2^23 rounds a fraction away. 5 / 3 and 5 × (1 / 3) differ in their last bit.
static bool is_rearranged(void) {
    volatile float fraction = 0.25F, five = 5;
    return (fraction + 0x1p23F) - 0x1p23F != 0 || five / 3 != 0x1.AAAAAAp0F;
}

bool sk_arithmetic_is_exact(void) { return !is_fused() && !is_rearranged(); }
