#include "platform/speaker.h"

#include <SDL.h>
#include <fcntl.h>
#include <unistd.h>

enum { BUFFER_FRAMES = 1024, SLOWEST_RATE = 1000, FASTEST_RATE = 384000 };

struct Speaker {
    SDL_AudioDeviceID device;
};

static void fill_buffer(void *mixer, Uint8 *bytes, int size) {
    mixer_render(mixer, (Stereo *)(void *)bytes, size / (int)sizeof(Stereo));
}

static SDL_AudioDeviceID open_device(Mixer *mixer) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return 0;
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = BUFFER_FRAMES,
                            .callback = fill_buffer,
                            .userdata = mixer};
    SDL_AudioDeviceID device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (!device)
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return device;
}

/* ALSA prints a screenful of complaints where it finds no card. */
static SDL_AudioDeviceID open_device_quietly(Mixer *mixer) {
    int messages = dup(STDERR_FILENO);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    bool is_hushed = messages >= 0 && nowhere >= 0 && dup2(nowhere, STDERR_FILENO) >= 0;
    SDL_AudioDeviceID device = open_device(mixer);
    if (is_hushed)
        dup2(messages, STDERR_FILENO);
    if (messages >= 0)
        close(messages);
    if (nowhere >= 0)
        close(nowhere);
    return device;
}

Speaker *speaker_open(Mixer *mixer, Error *error) {
    SDL_AudioDeviceID device = open_device_quietly(mixer);
    if (!device) {
        error_set(error, "no sound device will open (%s)", SDL_GetError());
        return NULL;
    }
    Speaker *speaker = NEW(Speaker);
    speaker->device = device;
    SDL_PauseAudioDevice(device, 0);
    return speaker;
}

void speaker_close(Speaker *speaker) {
    if (!speaker)
        return;
    SDL_CloseAudioDevice(speaker->device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    free(speaker);
}

static bool convert(const SDL_AudioSpec *format, const Uint8 *bytes, Uint32 size, Samples *samples, Error *error) {
    double seconds = size * 8.0 / SDL_AUDIO_BITSIZE(format->format) / format->channels / format->freq;
    if (format->freq < SLOWEST_RATE || format->freq > FASTEST_RATE)
        return error_set(error, "it has %d samples a second, and not from %d to %d", format->freq, SLOWEST_RATE,
                         FASTEST_RATE);
    if (size == 0 || seconds > LONGEST_CLIP)
        return size == 0 ? error_set(error, "it holds no sound")
                         : error_set(error, "it is longer than %g s", LONGEST_CLIP);
    SDL_AudioCVT conversion;
    if (SDL_BuildAudioCVT(&conversion, format->format, format->channels, format->freq, AUDIO_F32SYS, 1, SAMPLE_RATE) <
        0)
        return error_set(error, "%s", SDL_GetError());
    if ((double)size * conversion.len_mult > INT32_MAX / 2)
        return error_set(error, "it is too large to convert; save it as 16 bits at %d Hz", SAMPLE_RATE);
    conversion.len = (int)size;
    conversion.buf = memcpy(memory_zeroed(size, (size_t)conversion.len_mult), bytes, size);
    if (SDL_ConvertAudio(&conversion) != 0) {
        free(conversion.buf);
        return error_set(error, "%s", SDL_GetError());
    }
    int count = conversion.len_cvt / (int)sizeof(float);
    *samples = (Samples){(float *)(void *)conversion.buf, count, count};
    array_each(sample, samples)
        *sample = isnan(*sample) ? 0 : (float)clamp(*sample, -1, 1);
    return true;
}

bool wav_decode(const void *bytes, size_t size, Samples *samples, Error *error) {
    const size_t riff_header = 12;
    if (size < riff_header || memcmp(bytes, "RIFF", 4) != 0 || memcmp((const char *)bytes + 8, "WAVE", 4) != 0)
        return error_set(error, "it is not a WAV file");
    /* A file that was written to a pipe gives a huge size for want of the true one. Any other must be whole. */
    const Uint8 top_byte_of_size = ((const Uint8 *)bytes)[7];
    SDL_SetHint(SDL_HINT_WAVE_TRUNCATION, top_byte_of_size >= INT8_MAX ? "dropblock" : "strict");
    SDL_AudioSpec format;
    Uint8 *decoded;
    Uint32 decoded_size;
    if (!SDL_LoadWAV_RW(SDL_RWFromConstMem(bytes, (int)size), 1, &format, &decoded, &decoded_size))
        return error_set(error, "it is damaged, cut off or of an unusual kind (%s)", SDL_GetError());
    bool sound = convert(&format, decoded, decoded_size, samples, error);
    SDL_FreeWAV(decoded);
    return sound;
}
