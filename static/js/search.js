// An input marked data-search hides those of the [data-find] elements that do not match it.
const plain = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

function narrow() {
  for (const input of document.querySelectorAll('[data-search]')) {
    const wanted = plain(input.value.trim());
    for (const row of document.querySelectorAll(`${input.dataset.search} [data-find]`)) {
      row.hidden = !plain(row.dataset.find || row.textContent).includes(wanted);
    }
  }
}

document.addEventListener('input', narrow);
document.addEventListener('redrawn', narrow);

// Enter in a search box must not send the form around it.
document.addEventListener('keydown', (event) => {
  if (event.key === 'Enter' && event.target.dataset.search) event.preventDefault();
});
