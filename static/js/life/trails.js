/** The Trails switch, and what the analyses' panels must say of boundary cells. */

import { byId, make, onClick, setPressed } from "../dom.js";
import { toast } from "../toast.js";

const WITHOUT_BOUNDARIES =
  "This board has boundary cells. They are left out here: the answer is for the live cells alone.";

/** @param {import("./frame.js").Link} link */
export function setUpTrails(link) {
  onClick("trails", async () => {
    await link.inTurn(async ({ send, settled }) => {
      await settled(); // until then, the board may be about to change its rule or its trails
      const { hasTrails, whyNoTrails } = link.setup;
      if (whyNoTrails) toast(whyNoTrails);
      else send("trails", { on: !hasTrails });
    });
    await link.settled();
  });
  link.onSetup(({ hasTrails }) => setPressed(byId("trails"), hasTrails));

  const hints = ["identify", "census", "find"].map((panel) => {
    const hint = make("p", { className: "banner", textContent: WITHOUT_BOUNDARIES, hidden: true });
    byId(`${panel}-panel`).firstElementChild?.after(hint);
    return hint;
  });
  link.onFrame(({ status }) => {
    for (const hint of hints) hint.toggleAttribute("hidden", !status.hasBoundary);
  });
}
