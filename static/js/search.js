// An input marked data-search hides the [data-find] elements that do not match what is typed in it.
const normalise = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

function filterRows() {
  for (const input of document.querySelectorAll('[data-search]')) {
    const wanted = normalise(input.value.trim());
    for (const row of document.querySelectorAll(`${input.dataset.search} [data-find]`)) {
      row.hidden = !normalise(row.dataset.find || row.textContent).includes(wanted);
    }
  }
}

document.addEventListener('input', filterRows);
document.addEventListener('redrawn', filterRows);

// Enter in a search box must not submit the form around it.
document.addEventListener('keydown', (event) => {
  if (event.key === 'Enter' && event.target.dataset.search) event.preventDefault();
});
