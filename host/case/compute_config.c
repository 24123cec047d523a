#include "host/case/compute_config.h"

static const char *const KEYS[] = {"math_fidelity",
                                   "fp32_dest_acc_en",
                                   "dst_full_sync_en",
                                   "math_approx_mode",
                                   "bfp8_pack_precise",
                                   "unpack_to_dest_mode",
                                   NULL};

static const char *const UNPACK_MODES[] = {"Default", "UnpackToDestFp32", NULL};

static bool read_fidelity(const struct reader *reader, const struct item *item,
                          enum math_fidelity *fidelity) {
    unsigned position = 0;
    if (!read_word(reader, item, FIDELITY_NAMES, &position))
        return false;
    if (item)
        *fidelity = fidelity_of_name(position);
    return true;
}

static bool read_unpack_modes(const struct reader *reader, const struct item *list, bool *to_dst) {
    if (!check_type(reader, list, ITEM_LIST) || !check_length(reader, list, 0, CRADLE_MAX_CBS))
        return false;
    FOR_EACH_ITEM (mode, list) {
        if (!read_switch(reader, mode, UNPACK_MODES, to_dst++))
            return false;
    }
    return true;
}

bool read_compute_config(const struct reader *reader, const struct item *map,
                         struct compute_config *config) {
    return check_keys(reader, map, KEYS, 0) &&
           read_fidelity(reader, item_get(map, "math_fidelity"), &config->math_fidelity) &&
           read_flag(reader, item_get(map, "fp32_dest_acc_en"), &config->fp32_dest_acc_en) &&
           read_flag(reader, item_get(map, "dst_full_sync_en"), &config->dst_full_sync_en) &&
           read_flag(reader, item_get(map, "math_approx_mode"), &config->math_approx_mode) &&
           read_flag(reader, item_get(map, "bfp8_pack_precise"), &config->bfp8_pack_precise) &&
           read_unpack_modes(reader, item_get(map, "unpack_to_dest_mode"), config->unpacks_to_dst);
}

static json_t *unpack_modes_json(const bool *to_dst) {
    unsigned count = CRADLE_MAX_CBS;
    while (count > 0 && !to_dst[count - 1])
        count--;
    json_t *modes = json_array();
    for (unsigned index = 0; index < count; index++)
        json_array_append_new(modes, json_string(UNPACK_MODES[to_dst[index]]));
    return modes;
}

json_t *compute_config_json(const struct compute_config *config) {
    return json_pack("{ss sb sb sb sb so}", "math_fidelity", fidelity_name(config->math_fidelity),
                     "fp32_dest_acc_en", config->fp32_dest_acc_en, "dst_full_sync_en",
                     config->dst_full_sync_en, "math_approx_mode", config->math_approx_mode,
                     "bfp8_pack_precise", config->bfp8_pack_precise, "unpack_to_dest_mode",
                     unpack_modes_json(config->unpacks_to_dst));
}
