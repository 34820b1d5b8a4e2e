/** The Ocean in another site's frame: its map, its sliders and its chart. */

import { openEmbedded } from "../world/embed.js";
import { Populations } from "./populations.js";
import { setUpReadings } from "./readings.js";
import { Sea } from "./sea.js";
import { setUpShadeKey } from "./shades.js";
import { Traits } from "./traits.js";
import { setUpViewing } from "./viewing.js";

/** @type {ReturnType<typeof openEmbedded<import("./frame.js").Ocean>>} */
const { link, stage } = openEmbedded();

/** The first trait that evolves colours its species. */
const shading = {
  get question() {
    const species = link.setupIfAny?.species ?? [];
    const own = species.find(({ parameters }) => parameters.evolves?.value.length);
    return own ? { trait: [own.name, own.parameters.evolves.value[0]], shaded: true } : {};
  },
};

new Traits(link);
setUpViewing(new Sea(link, stage), [shading]);
setUpReadings(link, new Populations(link));
setUpShadeKey(link);
