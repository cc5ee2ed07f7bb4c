/** The page of lessons, puzzles and progress. */

import { holdReloadWhile } from "../shared/upgrade.js";
import { Course } from "./course.js";
import { mountDesk } from "./desk.js";
import { mountOverview } from "./overview.js";
import { mountProgress } from "./progress/progress.js";

const course = new Course();
mountOverview(course);
mountProgress();
mountDesk(course);
holdReloadWhile(() => course.view !== "overview");

addEventListener("popstate", () => course.followAddress());
addEventListener("click", (click) => {
  const link = click.target instanceof Element && click.target.closest("a[data-inside]");
  if (!(link instanceof HTMLAnchorElement) || click.ctrlKey || click.metaKey || click.shiftKey)
    return;
  click.preventDefault();
  course.go(link.href);
});
course.followAddress();
