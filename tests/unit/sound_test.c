#include "unit.h"

#include "platform/speaker.h"
#include "sound/wav.h"

enum { SECOND = SAMPLE_RATE };

static const Ear AT_ORIGIN = {.right = {1, 0, 0}};
static const EngineKind PLAIN_ENGINE = {.idle = 40, .top = 140, .first_gear = 10, .gears = 2, .volume = 1};

static Mixer *mixer_with_tone(Wave wave, double pitch, double seconds) {
    Mixer *mixer = mixer_create();
    Samples samples = {0};
    tone_add(&samples, &(Tone){wave, pitch, pitch, .seconds = seconds, .volume = 0.5});
    mixer_keep_clip(mixer, "tone", &samples);
    return mixer;
}

/* The caller frees it. */
static Stereo *render_second(Mixer *mixer) {
    Stereo *frames = NEW_MANY(Stereo, SECOND);
    mixer_render(mixer, frames, SECOND);
    return frames;
}

/* Of one frequency in the left channel, by a Fourier sum. */
static double amplitude_at(const Stereo *frames, double frequency) {
    Vec2 sum = {0, 0};
    for (int i = 0; i < SECOND; i++)
        sum = vec2_advance(sum, vec2_from_angle(2 * M_PI * frequency * i / SAMPLE_RATE), frames[i].left);
    return 2 * vec2_length(sum) / SECOND;
}

static double heard_amplitude(Mixer *mixer, double frequency) {
    Stereo *frames = render_second(mixer);
    double amplitude = amplitude_at(frames, frequency);
    free(frames);
    return amplitude;
}

static double amplitude_of_cue(Cue cue, double frequency) {
    Mixer *mixer = mixer_with_tone(WAVE_SINE, 200, 3);
    mixer_play(mixer, "tone", &cue);
    double amplitude = heard_amplitude(mixer, frequency);
    mixer_free(mixer);
    return amplitude;
}

TEST(a_cue_has_its_pitch_its_side_and_its_delay) {
    assert_near(amplitude_of_cue((Cue){.volume = 1, .pitch = 1, .pan = -1}, 200), 0.5, 0.001);
    assert_near(amplitude_of_cue((Cue){.volume = 1, .pitch = 1, .pan = 1}, 200), 0, 0.001);
    assert_near(amplitude_of_cue((Cue){.volume = 1, .pitch = 1.5}, 300), 0.5 * M_SQRT1_2, 0.001);
    assert_near(amplitude_of_cue((Cue){.volume = 1, .pitch = 2, .pan = -1, .delay = 0.75}, 400), 0.125, 0.001);
}

TEST(twice_as_far_is_half_as_strong) {
    double near = amplitude_of_cue((Cue){.volume = 1, .pitch = 1, .reach = 10, .position = {0, 20, 0}}, 200);
    double far = amplitude_of_cue((Cue){.volume = 1, .pitch = 1, .reach = 10, .position = {0, 40, 0}}, 200);
    assert_near(near, 0.25 * M_SQRT1_2, 0.001);
    assert_near(far, near / 2, 0.001);
}

TEST(a_square_wave_has_the_harmonics_of_its_fourier_series) {
    Mixer *mixer = mixer_with_tone(WAVE_SQUARE, 100, 3);
    mixer_play(mixer, "tone", &(Cue){.volume = 1, .pitch = 1, .pan = -1});
    Stereo *frames = render_second(mixer);
    for (int harmonic = 1; harmonic <= 6; harmonic++)
        assert_near(amplitude_at(frames, 100 * harmonic), harmonic % 2 * 0.5 * 4 / M_PI / harmonic, 0.002);
    free(frames);
    mixer_free(mixer);
}

TEST(volumes_multiply_and_a_stopped_or_forgotten_clip_ends_in_its_own_way) {
    Mixer *mixer = mixer_with_tone(WAVE_SINE, 200, 10);
    mixer_set_volume(mixer, CHANNEL_MASTER, 0.5);
    mixer_set_volume(mixer, CHANNEL_MUSIC, 0.4);
    mixer_set_volume(mixer, CHANNEL_EFFECTS, 0);
    mixer_play(mixer, "tone", &(Cue){CHANNEL_MUSIC, .volume = 1, .pitch = 1, .pan = -1});
    mixer_play(mixer, "tone", &(Cue){CHANNEL_EFFECTS, .volume = 1, .pitch = 1, .pan = -1});
    mixer_forget_clip(mixer, "tone");
    assert_false(mixer_has_clip(mixer, "tone"));
    assert_near(heard_amplitude(mixer, 200), 0.1, 0.001);
    mixer_stop(mixer, NULL);
    free(render_second(mixer));
    assert_near(heard_amplitude(mixer, 200), 0, 0);
    mixer_free(mixer);
}

TEST(nothing_clips_however_much_plays) {
    Mixer *mixer = mixer_with_tone(WAVE_SAW, 80, 3);
    Engine engines[MOST_ENGINES];
    for (int i = 0; i < MOST_ENGINES; i++)
        engines[i] = (Engine){(uint64_t)i, PLAIN_ENGINE, .load = 1};
    mixer_listen(mixer, &AT_ORIGIN, engines, MOST_ENGINES);
    for (int i = 0; i < 2 * MOST_CUES; i++)
        mixer_play(mixer, "tone", &(Cue){.volume = 4, .pitch = 1, .delay = 0.002 * i});
    Stereo *frames = render_second(mixer);
    int near_the_ceiling = 0;
    for (int i = 0; i < SECOND; i++) {
        assert_true(fabsf(frames[i].left) < 0.901 && fabsf(frames[i].right) < 0.901);
        near_the_ceiling += fabsf(frames[i].left) > 0.89;
    }
    assert_in_range(near_the_ceiling, 1, SECOND / 20);
    free(frames);
    mixer_free(mixer);
}

static void assert_engine_pitch(Vec3 velocity, double pitch) {
    Mixer *mixer = mixer_create();
    mixer_listen(mixer, &AT_ORIGIN, &(Engine){1, PLAIN_ENGINE, {0, 20, 0}, velocity, 0}, 1);
    Stereo *frames = render_second(mixer);
    assert_true(amplitude_at(frames, pitch) > 0.01);
    assert_true(amplitude_at(frames, pitch) >
                4 * greater(amplitude_at(frames, pitch - 2), amplitude_at(frames, pitch + 2)));
    mixer_listen(mixer, &AT_ORIGIN, NULL, 0);
    free(render_second(mixer));
    assert_near(heard_amplitude(mixer, pitch), 0, 0);
    free(frames);
    mixer_free(mixer);
}

TEST(an_engines_pitch_follows_its_speed_its_gear_and_dopplers_formula) {
    assert_engine_pitch((Vec3){0, 0, 0}, 40);
    assert_engine_pitch((Vec3){10, 0, 0}, 140);
    assert_engine_pitch((Vec3){12, 0, 0}, 40 + 100 * 12 / 16.0);
    assert_engine_pitch((Vec3){0, -10, 0}, 140 * 343 / (343 - 10.0));
    assert_engine_pitch((Vec3){0, 10, 0}, 140 * 343 / (343 + 10.0));
}

TEST(sdl_reads_a_wav_file_as_it_was_written_and_every_cut_of_it_safely) {
    const Stereo frames[] = {{0, 0}, {0.5F, 0.5F}, {-0.25F, -0.75F}, {2, 2}};
    const double expected[] = {0, 0.5, -0.5, 1};
    char *bytes;
    size_t size;
    FILE *file = open_memstream(&bytes, &size);
    wav_write_header(file, COUNT_OF(frames));
    wav_write_frames(file, frames, COUNT_OF(frames));
    fclose(file);
    Samples samples;
    assert_true(wav_decode(bytes, size, &samples, NULL));
    assert_int_equal(samples.count, COUNT_OF(expected));
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_near(samples.items[i], expected[i], 1e-4);
    array_free(&samples);
    for (size_t cut = 0; cut < size; cut++) {
        Error error = {0};
        assert_false(wav_decode(bytes, cut, &samples, &error));
        assert_true(error.message[0]);
    }
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cue_has_its_pitch_its_side_and_its_delay),
        cmocka_unit_test(twice_as_far_is_half_as_strong),
        cmocka_unit_test(a_square_wave_has_the_harmonics_of_its_fourier_series),
        cmocka_unit_test(volumes_multiply_and_a_stopped_or_forgotten_clip_ends_in_its_own_way),
        cmocka_unit_test(nothing_clips_however_much_plays),
        cmocka_unit_test(an_engines_pitch_follows_its_speed_its_gear_and_dopplers_formula),
        cmocka_unit_test(sdl_reads_a_wav_file_as_it_was_written_and_every_cut_of_it_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
