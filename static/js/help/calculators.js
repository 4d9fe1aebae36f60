// The calculators: show only the fields that apply, and keep the question in the address.

const form = document.getElementById('question');
const value = (name) => form.elements[name]?.value;

function showWhatApplies() {
  for (const part of form.querySelectorAll('[data-player]')) {
    const player = part.dataset.player;
    const folded = part.dataset.cards && value(`${player}-state`) === 'folded';
    part.hidden = !form.elements[`${player}-playing`].checked || Boolean(folded);
  }
  for (const part of form.querySelectorAll('[data-games]')) {
    part.hidden = !part.dataset.games.includes(value('game'));
  }
}

form.addEventListener('input', showWhatApplies);
showWhatApplies();

// A button in the answer can fill in a field of the question.
document.addEventListener('click', ({ target }) => {
  const name = target.closest('[data-answers] button')?.parentNode.dataset.answers;
  if (!name) return;
  form.elements[name].value = target.value;
  form.dispatchEvent(new Event('input', { bubbles: true }));
});

// Bring a verdict into view, but never at the cost of the deck or of the box that is being typed in.
function showAnswer() {
  const answer = document.getElementById('answer');
  if (!answer.querySelector('.verdict') || form.querySelector('.deck')?.offsetParent) return;
  answer.scrollIntoView({ block: 'nearest' });
  form.querySelector('input:focus')?.scrollIntoView({ block: 'nearest' });
}

document.addEventListener('htmx:afterSettle', () => {
  const filled = [...new FormData(form)].filter(([, text]) => text);
  history.replaceState(null, '', `?${new URLSearchParams(filled)}`);
  document.dispatchEvent(new Event('redrawn'));
  showAnswer();
});

// If a request fails, remove the old answer, so that it is not mistaken for the new one.
for (const type of ['htmx:sendError', 'htmx:timeout', 'htmx:responseError']) {
  document.addEventListener(type, () => {
    document.getElementById('answer').replaceChildren(document.getElementById('no-answer').content.cloneNode(true));
  });
}
