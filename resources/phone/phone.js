// Keeps the connection to the room. The server decides everything, and each of its messages is
// this player's whole state, so coming back after a break needs nothing special.
import { say, show } from "/screens.js";

const byId = (id) => document.getElementById(id);
let code = location.pathname.slice(1).toUpperCase();
let player = remembered();
let socket, retry, watchdog, state;
let failures = 0;
// A move that the server has not yet answered. It is sent again after a break, and carries its
// turn, so it can never count twice.
let pending = null;

function remembered() {
  try {
    return JSON.parse(localStorage.getItem(`player ${code}`));
  } catch {
    return null; // A private window may have no storage.
  }
}

function remember() {
  try {
    localStorage.setItem(`player ${code}`, JSON.stringify(player));
  } catch {
    // The player then lasts until the page is reloaded.
  }
}

function askToJoin(reason = "") {
  show({ screen: "join" });
  say(reason);
  byId("join").hidden = false;
  byId("code").value = code;
  byId("code-row").hidden = code.length === 6 && !reason.includes("code");
}

function hangUp() {
  clearTimeout(retry);
  clearTimeout(watchdog);
  watchdog = null;
  if (socket) {
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
  }
  socket = null;
}

function connect() {
  hangUp();
  socket = new WebSocket(`ws://${location.host}/talk`);
  socket.onopen = () => send({ token: player.token, name: player.name, code }, 35);
  socket.onmessage = (message) => take(JSON.parse(message.data));
  socket.onclose = lost;
  watchdog = setTimeout(lost, 5000);
}

function send(message, patience = 4) {
  if (socket?.readyState === WebSocket.OPEN) {
    socket.send(JSON.stringify(message));
    clearTimeout(watchdog);
    watchdog = setTimeout(lost, 1000 * patience); // A network can drop without a word.
  }
}

function lost() {
  hangUp();
  failures += 1;
  byId("link").hidden = false;
  byId("link").textContent =
    failures < 6
      ? "The connection is lost. Trying again… Your score is safe."
      : "The room does not answer. It may have closed, or you may be on another network. Still trying…";
  retry = setTimeout(connect, Math.min(300 * failures, 3000) + 300 * Math.random());
}

function take(news) {
  const isBack = failures > 0 || !state;
  clearTimeout(watchdog);
  failures = 0;
  byId("link").hidden = true;
  if (["refused", "closed", "removed"].includes(news.screen)) hangUp();
  if (news.screen === "refused") {
    player = state = null;
    remember();
    return askToJoin(news.reason);
  }
  state = news;
  const isDue = pending?.activity === state.activity && pending?.turn === state.turn;
  if (!isDue || state.phase !== "running") pending = null;
  if (pending) send(pending);
  if (isBack) history.replaceState(null, "", `/${code}`);
  byId("join").hidden = true;
  byId("who").textContent = state.name ?? "";
  show(state, move);
}

function move(choice) {
  if (pending || state.phase !== "running" || state.turn === null) return;
  pending = { activity: state.activity, turn: state.turn, choice };
  send(pending);
}

byId("join").addEventListener("submit", (event) => {
  event.preventDefault();
  code = byId("code").value.trim().toUpperCase();
  const secret = [...crypto.getRandomValues(new Uint8Array(16))];
  const token = secret.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  player = { token: (player ?? remembered())?.token ?? token, name: byId("nickname").value };
  remember();
  say("Joining…");
  connect();
});

// A phone that was locked may hold a connection that died while it slept.
function wake() {
  if (!document.hidden && player && !["closed", "removed"].includes(state?.screen)) connect();
}
document.addEventListener("visibilitychange", wake);
window.addEventListener("online", wake);

if (player) {
  show({ screen: "returning" });
  connect();
} else {
  askToJoin();
}
