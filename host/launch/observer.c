#include "host/launch/observer.h"

bool launch_run_observed(struct guest *guest, const struct launch_map *map,
                         struct launch_request *request, struct observer_list observers,
                         struct launch_result *result, GError **error) {
    request->guest = guest;
    unsigned begun = 0;
    while (begun < observers.count &&
           observers.items[begun].begin(observers.items[begun].context, map, request, error))
        begun++;
    bool launched = begun == observers.count && launch_run(guest, map, request, result, error);
    while (begun-- > 0) {
        if (observers.items[begun].end)
            observers.items[begun].end(observers.items[begun].context);
    }
    return launched;
}
