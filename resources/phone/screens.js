// What the phone shows for each state. Text is only ever set as text, so it stays text.
const stage = document.getElementById("stage");
const title = document.getElementById("title");
let laidOut = "";

export function say(text) {
  const news = document.getElementById("news");
  if (news.textContent !== text) news.textContent = text;
}

function add(tag, className, text, click) {
  const element = Object.assign(document.createElement(tag), { className, textContent: text });
  if (click) element.addEventListener("click", click);
  stage.append(element);
}

function vote(state, move, isNew) {
  if (isNew) state.choices.forEach((_, place) => add("button", "choice", "", () => move(place)));
  [...stage.children].forEach((button, place) => {
    const isRight = state.answer === place;
    button.textContent = (isRight ? "✓ " : "") + state.choices[place];
    button.setAttribute("aria-pressed", state.chosen === place);
    button.setAttribute("aria-disabled", state.phase !== "running");
  });
  const again = state.vote > 1 ? "Vote again. " : "";
  let news = state.chosen === null ? `${again}Choose an answer.` : "Your vote is in. You can still change it.";
  if (state.phase !== "running") news = "The vote is over. Look at the projector.";
  if (typeof state.answer === "number") {
    const verdict = state.chosen === state.answer ? "You were right. " : "";
    news = `${verdict}The answer is: ${state.choices[state.answer]}`;
  }
  return [state.question, news];
}

function play(state, move, isNew) {
  const sum = (numbers) => numbers.reduce((a, b) => a + b);
  const shown = (number) => (state.amounts ? number.toFixed(1) : `${number}`).replace("-", "−");
  const [score, left] = [shown(sum(state.wins)), state.rounds - sum(state.pulls)];
  const canPull = state.phase === "running" && state.turn !== null;
  state.names.forEach((name, arm) => {
    if (isNew) {
      stage.append(document.getElementById("machine").content.cloneNode(true));
      stage.lastElementChild.addEventListener("click", () => move(arm));
    }
    const button = stage.children[arm];
    const paid = state.latest?.[0] === arm ? state.latest[1] : null;
    const lost = state.pulls[arm] - state.wins[arm];
    let tally = `${state.wins[arm]} won, ${lost} lost`;
    if (state.amounts) tally = `${shown(state.wins[arm] / state.pulls[arm])} a pull (${state.pulls[arm]})`;
    if (!state.pulls[arm]) tally = "not tried";
    const mean = `mean ${state.means?.[arm] ?? "?"}`;
    button.className = `machine ${paid === null ? "" : paid > 0 ? "won" : "lost"}`;
    button.setAttribute("aria-label", `Machine ${name}: ${tally}${state.means ? `, ${mean}` : ""}`);
    button.setAttribute("aria-disabled", !canPull);
    const idle = canPull ? "Pull" : "";
    const texts = { name, tally, mean, paid: paid === null ? idle : (paid > 0 ? "+" : "") + shown(paid) };
    for (const [part, text] of Object.entries(texts)) button.querySelector(`.${part}`).textContent = text;
  });
  let news = "Some machines pay more. Tap one.";
  if (state.latest) news = `${state.names[state.latest[0]]} paid ${shown(state.latest[1])}. Pulls left: ${left}.`;
  if (!left) news = `${state.names[state.latest[0]]} paid ${shown(state.latest[1])}. That was your last pull.`;
  if (state.phase !== "running") news = "The game is over. Look at the projector.";
  if (state.means) {
    const place = state.latest ? `Your place is ${state.place} of ${state.players}. ` : "";
    news = `${place}The best machine was ${state.names[state.means.indexOf(Math.max(...state.means))]}.`;
  }
  return [`Your score: ${score}`, news];
}

function taste(state, move, isNew) {
  if (isNew) {
    add("p", "option", "");
    add("button", "", "Pass", () => move(0));
    add("button", "primary", "Like", () => move(1));
    stage.firstChild.setAttribute("aria-live", "polite");
  }
  const [option, ...buttons] = stage.children;
  const canTap = state.phase === "running" && state.turn !== null;
  option.textContent = state.favourite ?? state.option;
  option.hidden = !(canTap || state.favourite);
  buttons.forEach((button) => (button.hidden = !canTap));
  let news = "Thank you. Look at the projector, to see what the algorithm has learned.";
  if (canTap) news = `An algorithm chose this for you (${state.turn + 1} of ${state.turns}). The same one may come again.`;
  if (state.favourite) news = "The algorithm believes that the class likes this best:";
  return [state.question, news];
}

const SCREENS = {
  vote,
  play,
  taste,
  join: () => ["Join the room", ""],
  returning: () => ["Coming back…", "Looking for the room."],
  waiting: () => ["You are in", "Keep this page open. It will change when the lecturer starts something."],
  removed: () => ["You have left the room", "The lecturer has removed you."],
  closed: () => ["The room has closed", "Thank you for playing. You can close this page."],
};

// The buttons stay from one state to the next, so that a screen reader keeps its place.
export function show(state, move) {
  const layout = `${state.screen} ${state.activity}`;
  const isNew = layout !== laidOut;
  if (isNew) {
    stage.replaceChildren();
    stage.className = state.screen;
  }
  laidOut = layout;
  const [heading, news] = SCREENS[state.screen](state, move, isNew);
  title.textContent = heading;
  say(news);
  if (isNew) title.focus();
}
