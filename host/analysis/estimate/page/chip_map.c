/*
 * One SVG for each NOC. Routers lie on a grid, and each tile hangs below and to the right of its
 * router. A link that wraps round is two halves, which end at the number of their row or column.
 */
#include "host/analysis/estimate/page/chip_map.h"

#include "host/analysis/estimate/page/html.h"
#include "host/analysis/estimate/wording.h"

/* In the SVG's units. */
enum {
    PITCH = 52,
    MARGIN = 46,
    BOX_OFFSET = 16,
    BOX_SIDE = 30,
    PORT_SPACING = 3, /* of a tile's two links from their diagonal */
    LABEL_RADIUS = 10,
    HEAD_GAP = 4, /* before the router that a link leads to */
    HEAD_LENGTH = 8,
};

/* The per cent at which each colour of page.css starts. */
static const unsigned LOAD_STEPS[] = {0, 5, 15, 30, 50, 75};
static const char *const LOAD_CLASSES[] = {"load0", "load1", "load2", "load3", "load4", "load5"};

struct point {
    int x;
    int y;
};

struct chip_map {
    FILE *out;
    const struct chip *chip;
    const struct launch_estimate *launch;
    struct xy torus;
    unsigned noc;
};

static const char *load_class(uint64_t busy, uint64_t cycles) {
    unsigned step = G_N_ELEMENTS(LOAD_STEPS) - 1;
    while (busy * 100 < LOAD_STEPS[step] * cycles)
        step--;
    return busy > 0 ? LOAD_CLASSES[step] : "idle";
}

static struct point router_at(struct xy tile) {
    return (struct point){MARGIN + tile.x * PITCH, MARGIN + tile.y * PITCH};
}

/* Where the numbers of the rows and columns lie: before the first, and after the last. */
static struct point near_labels(void) {
    return (struct point){LABEL_RADIUS + 2, LABEL_RADIUS + 2};
}

static struct point far_labels(const struct chip_map *map) {
    struct point beyond = router_at(map->torus);
    return (struct point){beyond.x + LABEL_RADIUS, beyond.y + LABEL_RADIUS};
}

static struct point size_of(const struct chip_map *map) {
    return (struct point){near_labels().x + far_labels(map).x, near_labels().y + far_labels(map).y};
}

static int sign(int number) {
    return (number > 0) - (number < 0);
}

/* Along an axis or a diagonal. Its tip is `gap` short of `to`. */
static void draw_arrow(FILE *out, struct point from, struct point to, int gap) {
    const struct point way = {sign(to.x - from.x), sign(to.y - from.y)};
    const struct point tip = {to.x - gap * way.x, to.y - gap * way.y};
    int length = way.x && way.y ? HEAD_LENGTH * 2 / 3 : HEAD_LENGTH, half = (length + 2) / 2;
    const struct point base = {tip.x - length * way.x, tip.y - length * way.y};
    fprintf(out, "<path d='M%d %dL%d %d'/><polygon points='%d,%d %d,%d %d,%d'/>", from.x, from.y,
            base.x + way.x, base.y + way.y, tip.x, tip.y, base.x - half * way.y,
            base.y + half * way.x, base.x + half * way.y, base.y - half * way.x);
}

static void draw_port(const struct chip_map *map, struct link_place place) {
    const struct point router = router_at(place.tile);
    int side = place.kind == LINK_INTO_TILE ? PORT_SPACING : -PORT_SPACING;
    const struct point near = {router.x + HEAD_GAP + 2 + side, router.y + HEAD_GAP + 2 - side};
    const struct point far = {router.x + BOX_OFFSET + 2 + side, router.y + BOX_OFFSET + 2 - side};
    if (place.kind == LINK_INTO_TILE)
        draw_arrow(map->out, near, far, 0);
    else
        draw_arrow(map->out, far, near, 0);
}

static void draw_hop(const struct chip_map *map, struct link_place place) {
    const struct point from = router_at(place.tile);
    const struct point to = router_at(torus_next_tile(map->torus, place));
    if (abs(to.x - from.x) + abs(to.y - from.y) == PITCH)
        return draw_arrow(map->out, from, to, HEAD_GAP);
    const struct point exits = map->noc == 0 ? far_labels(map) : near_labels();
    const struct point entries = map->noc == 0 ? near_labels() : far_labels(map);
    bool is_in_row = place.kind == LINK_ALONG_X;
    draw_arrow(map->out, from,
               is_in_row ? (struct point){exits.x, from.y} : (struct point){from.x, exits.y},
               LABEL_RADIUS);
    draw_arrow(map->out,
               is_in_row ? (struct point){entries.x, to.y} : (struct point){to.x, entries.y}, to,
               HEAD_GAP);
}

static void draw_shape(const struct chip_map *map, struct link_place place, const char *class) {
    fprintf(map->out, "<g class='%s%s'>", class, link_is_port(place) ? " port" : "");
    link_is_port(place) ? draw_port(map, place) : draw_hop(map, place);
}

static void draw_link(const struct chip_map *map, struct link_estimate link) {
    g_autofree char *class =
        g_strconcat("link ", load_class(link.busy_cycles, map->launch->cycles), NULL);
    g_autofree char *name = estimate_link_name(map->chip, link.place);
    draw_shape(map, link.place, class);
    html_element(map->out, "title", "%s: busy for %s of the time", name,
                 html_share(link.busy_cycles, map->launch->cycles).text);
    fputs("</g>\n", map->out);
}

/* The busier lie on top. */
static void draw_links(const struct chip_map *map) {
    const struct link_estimate *busiest = map->launch->busiest_links[map->noc];
    for (unsigned i = map->launch->links.count; i-- > 0;) {
        const struct link_estimate *link = &map->launch->links.items[i];
        if (link->place.noc != map->noc)
            continue;
        if (link == busiest) {
            draw_shape(map, link->place, "busiest");
            fputs("</g>", map->out);
        }
        draw_link(map, *link);
    }
}

static void draw_grid(const struct chip_map *map) {
    const struct point near = near_labels(), far = far_labels(map);
    fputs("<path class='grid' d='", map->out);
    for (uint8_t x = 0; x < map->torus.x; x++)
        fprintf(map->out, "M%d %dV%d", router_at((struct xy){x, 0}).x, near.y, far.y);
    for (uint8_t y = 0; y < map->torus.y; y++)
        fprintf(map->out, "M%d %dH%d", near.x, router_at((struct xy){0, y}).y, far.x);
    fputs("'/>\n", map->out);
}

static void draw_label(FILE *out, int x, int y, unsigned number) {
    fprintf(out, "<circle cx='%d' cy='%d' r='%d'/><text x='%d' y='%d'>%u</text>", x, y,
            LABEL_RADIUS, x, y, number);
}

static void draw_labels(const struct chip_map *map) {
    const struct point ends[] = {near_labels(), far_labels(map)};
    fputs("<g class='labels'>", map->out);
    for (unsigned end = 0; end < G_N_ELEMENTS(ends); end++) {
        for (uint8_t x = 0; x < map->torus.x; x++)
            draw_label(map->out, router_at((struct xy){x, 0}).x, ends[end].y, x);
        for (uint8_t y = 0; y < map->torus.y; y++)
            draw_label(map->out, ends[end].x, router_at((struct xy){0, y}).y, y);
    }
    fputs("</g>\n", map->out);
}

/* Leaves its tooltip open. */
static void open_tile(const struct chip_map *map, struct xy tile, const char *class,
                      const char *label) {
    const struct point router = router_at(tile);
    const struct point corner = {router.x + BOX_OFFSET, router.y + BOX_OFFSET};
    fprintf(map->out,
            "<g class='%s'><rect x='%d' y='%d' width='%d' height='%d' rx='4'/>"
            "<text x='%d' y='%d'>%s</text><title>",
            class, corner.x, corner.y, BOX_SIDE, BOX_SIDE, corner.x + BOX_SIDE / 2,
            corner.y + BOX_SIDE / 2, label);
}

static void draw_core(const struct chip_map *map, unsigned core) {
    const struct xy logical = chip_logical(map->chip, core);
    g_autofree char *label = g_strdup_printf("%u,%u", logical.x, logical.y);
    bool is_used = false;
    FOR_EACH (risc, map->launch->riscs)
        is_used |= risc.core == core;
    open_tile(map, chip_physical_tile(map->chip, core, map->noc), is_used ? "core used" : "core",
              label);
    fprintf(map->out, "core (%s)", label);
    FOR_EACH (risc, map->launch->riscs) {
        if (risc.core != core)
            continue;
        fputc('\n', map->out);
        html_text(map->out, "%s, %s: %s cycles", risc_name(risc.risc), risc.kernel_name,
                  digits_grouped(risc.cycles).text);
    }
    fputs("</title></g>\n", map->out);
}

static void draw_bank(const struct chip_map *map, unsigned bank) {
    const uint64_t busy = map->launch->banks[bank].busy_cycles;
    bool is_busiest = busy > 0 && bank == map->launch->busiest_bank;
    g_autofree char *class = g_strconcat("bank ", load_class(busy, map->launch->cycles),
                                         is_busiest ? " marked" : "", NULL);
    g_autofree char *label = g_strdup_printf("D%u", bank);
    open_tile(map, chip_physical_tile(map->chip, NODE_FIRST_DRAM + bank, map->noc), class, label);
    fprintf(map->out, "DRAM bank %u: busy for %s of the time</title></g>\n", bank,
            html_share(busy, map->launch->cycles).text);
}

static void write_caption(const struct chip_map *map) {
    const struct link_estimate *busiest = map->launch->busiest_links[map->noc];
    fprintf(map->out, "<figcaption><b>NOC %u</b> goes %s. ", map->noc,
            map->noc == 0 ? "right, then down" : "up, then left");
    if (busiest) {
        g_autofree char *name = estimate_link_name(map->chip, busiest->place);
        html_text(map->out, "The busiest is %s, at %s.", name,
                  html_share(busiest->busy_cycles, map->launch->cycles).text);
    } else {
        fputs("It is idle.", map->out);
    }
    fputs("</figcaption>", map->out);
}

static void write_noc(const struct chip_map *map) {
    const struct point size = size_of(map);
    fputs("<figure>", map->out);
    write_caption(map);
    fprintf(map->out,
            "<div class='scrolls'><svg viewBox='0 0 %d %d' role='img' "
            "aria-label='The load on NOC %u'>\n",
            size.x, size.y, map->noc);
    draw_grid(map);
    for (unsigned core = 0; core < map->chip->core_count; core++)
        draw_core(map, core);
    for (unsigned bank = 0; bank < map->chip->board->dram_bank_count; bank++)
        draw_bank(map, bank);
    draw_links(map);
    draw_labels(map);
    fputs("</svg></div></figure>\n", map->out);
}

static void write_legend(FILE *out) {
    fputs("<ul class='legend'><li>Busy for</li><li><i class='idle'></i>none</li>", out);
    for (unsigned step = 0; step < G_N_ELEMENTS(LOAD_STEPS); step++)
        fprintf(out, "<li><i class='%s'></i>%u&ndash;%u%%</li>", LOAD_CLASSES[step],
                LOAD_STEPS[step], step + 1 < G_N_ELEMENTS(LOAD_STEPS) ? LOAD_STEPS[step + 1] : 100);
    fputs("<li><i class='marked'></i>the busiest</li></ul>\n", out);
}

static void write_banks(FILE *out, const struct estimate *estimate,
                        const struct launch_estimate *launch) {
    fputs("<h3>DRAM banks</h3><ul class='banks'>", out);
    for (unsigned bank = 0; bank < estimate->chip.board->dram_bank_count; bank++) {
        const struct bank_estimate *load = &launch->banks[bank];
        const struct digits share = html_share(load->busy_cycles, launch->cycles);
        fprintf(out,
                "<li%s title='DRAM bank %u: busy for %s cycles, with %s bytes'>D%u <b>%s</b>"
                "<span class='meter'><i class='%s' style='width:%s'></i></span>"
                "<small>%.0f GB/s</small></li>\n",
                bank == launch->busiest_bank ? " class='marked'" : "", bank,
                digits_grouped(load->busy_cycles).text, digits_grouped(load->bytes).text, bank,
                share.text, load_class(load->busy_cycles, launch->cycles), share.text,
                estimate_bandwidth(estimate, load->bytes, launch->cycles));
    }
    fputs("</ul>\n", out);
}

void chip_map_write(FILE *out, const struct estimate *estimate,
                    const struct launch_estimate *launch) {
    fputs("<section><h2>The chip</h2><p class='hint'>Tiles lie where they do on the die. Cores "
          "have their logical coordinates, and are shaded if they run a kernel. D0 is DRAM bank "
          "0, at the tile by which that NOC reaches it. The short arrows lead into and out of a "
          "tile. A link that leaves at a circled number comes back at the same number "
          "opposite.</p>\n",
          out);
    write_legend(out);
    struct chip_map map = {out, &estimate->chip, launch, board_timing(estimate->chip.board)->torus,
                           0};
    fprintf(out, "<div class='nocs' style='--width:%dpx'>", size_of(&map).x);
    for (; map.noc < CRADLE_NOCS; map.noc++)
        write_noc(&map);
    fputs("</div>\n", out);
    if (launch->dram_bytes > 0)
        write_banks(out, estimate, launch);
    fputs("</section>\n", out);
}
