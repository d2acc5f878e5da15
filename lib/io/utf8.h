/* Between UTF-8 and the code points that NumPy's strings hold. */
#ifndef PCR_IO_UTF8_H
#define PCR_IO_UTF8_H

#include <stdint.h>

/* Write up to four bytes and return how many; 0 if the number is not a character. */
int pcr_utf8_encode(uint32_t code, char *bytes);

/* Read one character and step past it; -1 if the bytes are not UTF-8. */
int32_t pcr_utf8_decode(const char **text);

/* The number of characters, or -1 if the text is not UTF-8. */
int64_t pcr_utf8_length(const char *text);

#endif
