/** The Ocean in another site's frame: its map, its sliders and its chart. */

import { openEmbedded } from "../world/embed.js";
import { Legend } from "./legend.js";
import { MapKey } from "./map-key.js";
import { MeasureBeside } from "./measures.js";
import { Populations } from "./populations.js";
import { setUpReadings } from "./readings.js";
import { Sea } from "./sea.js";
import { setUpShadeKey } from "./shades.js";
import { Traits } from "./traits.js";
import { setUpViewing } from "./viewing.js";

/** @type {ReturnType<typeof openEmbedded<import("./frame.js").Ocean>>} */
const { link, stage } = openEmbedded();

/** The first trait that evolves colours its species, unless a state does. */
const shading = {
  get question() {
    const species = link.setupIfAny?.species ?? [];
    const own = species.find(({ genes, states }) => genes.length && !states.length);
    return own ? { trait: [own.name, own.genes[0]], shaded: true } : {};
  },
};

const populations = new Populations(link);

new Traits(link);
setUpViewing(new Sea(link, stage), [shading, new MapKey(link, () => stage.redraw())]);
new Legend(link, populations, new MeasureBeside(link, populations));
setUpReadings(link);
setUpShadeKey(link);
