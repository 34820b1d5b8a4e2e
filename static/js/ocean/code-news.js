/** The banner that tells of the species files: an error with its frames, a change or a reload. */

import { byId, onClick, setText } from "../dom.js";
import { withdraw } from "../toast.js";
import { restart } from "./restart.js";

/** @import { Link } from "./frame.js" */

/** @param {Link} link */
export function setUpCodeNews(link) {
  const [banner, frames] = [byId("code-news"), byId("code-frames")];
  let dismissed = "";
  link.onSetup(({ codeNews: news }) => {
    if (news?.words !== dismissed) dismissed = "";
    banner.hidden = !news || Boolean(dismissed);
    if (!news) return;
    banner.classList.toggle("problem", news.isProblem);
    byId("code-restart").hidden = !news.offersRestart;
    byId("code-dismiss").hidden = news.isProblem;
    setText(byId("code-words"), news.words);
    setText(frames, news.frames.trimEnd());
    frames.scrollTop = frames.scrollHeight;
  });
  link.onFrame(() => banner.hidden || withdraw(byId("code-words").textContent ?? ""));
  onClick("code-dismiss", () => {
    dismissed = link.setup.codeNews?.words ?? "";
    banner.hidden = true;
  });
  onClick("code-restart", async () => {
    restart(link, link.setup.seed);
    await link.settled();
    if (!link.setup.codeNews?.isProblem) link.send("play");
  });
}
