/** The banner that tells of Python code: an error with its frames, a change or a reload. */

import { byId, onClick, setText } from "../dom.js";
import { withdraw } from "../toast.js";
import { isOpen, showPanel } from "../world/panels.js";
import { restart } from "./restart.js";

/** @import { Link } from "./frame.js" */

/** @param {Link} link */
export function setUpCodeNews(link) {
  const [banner, frames] = [byId("code-news"), byId("code-frames")];
  let dismissed = "";
  const show = () => {
    const { codeNews: news, codeError } = link.setupIfAny ?? {};
    if (news?.words !== dismissed) dismissed = "";
    banner.hidden = !news || Boolean(dismissed) || Boolean(codeError && isOpen("code"));
    if (!news) return;
    banner.classList.toggle("problem", news.isProblem);
    byId("code-show").hidden = !codeError;
    byId("code-restart").hidden = !news.offersRestart;
    byId("code-dismiss").hidden = news.isProblem;
    setText(byId("code-words"), news.words);
    setText(frames, news.frames.trimEnd());
    frames.scrollTop = frames.scrollHeight;
  };
  link.onSetup(show);
  for (const event of ["open", "close"]) byId("code-panel").addEventListener(event, show);
  onClick("code-show", () => showPanel("code"));
  link.onFrame(() => banner.hidden || withdraw(link.setup.codeNews?.words ?? ""));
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
