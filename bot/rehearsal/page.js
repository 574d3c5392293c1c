
// Appended to SimCord's app.js, whose `ui`, `state` and `dispatch` it uses.
{
  const button = (text, onclick) => Object.assign(document.createElement("button"), { textContent: text, onclick });
  const places = () => state.snapshot?.places ?? [];
  const goTo = (place) => dispatch("viewer", { viewer_id: place.id });
  document.title = "Dealer rehearsal";

  // One message is kept in sight, down to its buttons: the newest or the last pressed, until the reader scrolls away.
  let kept = null, newest = null, following = true;
  const keepInSight = () => {
    const last = [...ui.messageList.querySelectorAll("article")].at(-1);
    if (last !== newest && (following || !newest?.isConnected)) [kept, following] = [last, true];
    newest = last;
    if (following && kept?.isConnected) kept.scrollIntoView({ block: "end" });
  };
  ui.messageList.addEventListener("click", ({ target }) => {
    if (target.closest(".component-row")) [kept, following] = [target.closest("article"), true];
  }, true);
  for (const type of ["wheel", "touchmove", "keydown"]) {
    ui.timeline.addEventListener(type, () => { following = false; }, { passive: true });
  }
  ui.timeline.addEventListener("pointerdown", ({ target }) => { following &&= target !== ui.timeline; });
  ui.timeline.addEventListener("scrollend", () => {
    const { scrollHeight, scrollTop, clientHeight } = ui.timeline;
    if (!following && scrollHeight - scrollTop - clientHeight < 2) [kept, following] = [newest, true];
  });
  ui.composerForm.addEventListener("input", () => { following = true; });
  const resized = new ResizeObserver(keepInSight);
  for (const element of [ui.messageList, ui.timeline]) resized.observe(element);

  const misplaced = ":is(.component-row, :has(.component-row)) + .message-attachments";
  new MutationObserver(() => {
    for (const pictures of document.querySelectorAll(misplaced)) pictures.previousElementSibling.before(pictures);
    keepInSight();
  }).observe(ui.messageList, { childList: true, subtree: true });

  ui.messageList.addEventListener("click", ({ target }) => {
    const place = target.matches(".mention") && places().findLast(({ name }) => name === target.textContent);
    if (place) goTo(place);
  });

  const unread = Object.assign(document.createElement("nav"), { id: "unread", ariaLabel: "New messages" });
  ui.timeline.before(unread);
  const runOut = button("Run out the clock", () => dispatch("refresh", { run_out_clock: true }));
  runOut.className = "toolbar-button rehearsal";
  ui.refresh.before(runOut);

  const home = button("", () => goTo(places()[0]));
  home.className = "toolbar-button home";
  ui.channel.querySelector(".channel-header").append(home);

  // Countdowns tick by the simulated server's time, which is ahead of ours once a clock has been run out.
  const relative = new Intl.RelativeTimeFormat("en-US", { numeric: "auto" });
  const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  let published, ahead, listed;
  setInterval(() => {
    if (published !== state.profile.presentationTime) {
      published = state.profile.presentationTime;
      ahead = Date.parse(published) - Date.parse(state.snapshot?.publication.publishedAt);
    }
    for (const time of document.querySelectorAll("time.discord-timestamp")) {
      if (!/^(in |now|tomorrow|yesterday)|ago$/.test(time.textContent)) continue;
      const seconds = (Date.parse(time.dateTime) - Date.now() - ahead) / 1000;
      const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? units.at(-1);
      time.firstChild.data = relative.format(Math.round(seconds / size), unit);
    }
    home.textContent = `← ${places()[0]?.name}`;
    home.hidden = !places()[0]?.id.includes("/");
    const waiting = places().filter((place) => place.unread);
    if (listed !== (listed = JSON.stringify(waiting))) {
      unread.replaceChildren(...waiting.map((place) => button(`New in ${place.name}`, () => goTo(place))));
    }
  }, 250);
}
