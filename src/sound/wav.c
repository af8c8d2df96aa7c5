#include "sound/wav.h"

#include <stdint.h>

enum { CHANNELS = 2, SAMPLE_BYTES = 2, FRAME_BYTES = CHANNELS * SAMPLE_BYTES, FORMAT_BYTES = 16, INTEGER_FORMAT = 1 };

static void put_little_endian(FILE *file, long value, int bytes) {
    for (int i = 0; i < bytes; i++)
        putc_unlocked((int)((unsigned long)value >> 8 * i & UINT8_MAX), file);
}

void wav_write_header(FILE *file, long frames) {
    const long rest_of_header = 36;
    fputs("RIFF", file);
    put_little_endian(file, rest_of_header + frames * FRAME_BYTES, 4);
    fputs("WAVEfmt ", file);
    put_little_endian(file, FORMAT_BYTES, 4);
    put_little_endian(file, INTEGER_FORMAT, 2);
    put_little_endian(file, CHANNELS, 2);
    put_little_endian(file, SAMPLE_RATE, 4);
    put_little_endian(file, SAMPLE_RATE * FRAME_BYTES, 4);
    put_little_endian(file, FRAME_BYTES, 2);
    put_little_endian(file, 8 * SAMPLE_BYTES, 2);
    fputs("data", file);
    put_little_endian(file, frames * FRAME_BYTES, 4);
}

void wav_write_frames(FILE *file, const Stereo *frames, int count) {
    for (int i = 0; i < count; i++) {
        put_little_endian(file, lround(INT16_MAX * clamp(frames[i].left, -1, 1)), SAMPLE_BYTES);
        put_little_endian(file, lround(INT16_MAX * clamp(frames[i].right, -1, 1)), SAMPLE_BYTES);
    }
}
