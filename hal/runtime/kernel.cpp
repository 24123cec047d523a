// The main file of a kernel's translation unit. All its text is forced in ahead of this, with
// -include: standard.h, the generated macros, prelude.h and the kernel. So the kernel is an
// included file, as it is upstream, and its path may hold any character.

#ifdef CRADLE_ENTRY_CALL // of the kernel's TT_KERNEL function
void kernel_main() {
    CRADLE_ENTRY_CALL;
}
#endif
