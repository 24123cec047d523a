#define COUNT_INDEX 1
