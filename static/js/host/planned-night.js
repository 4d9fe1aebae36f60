// On the New tournament page, a date makes the names guests. The main button says which it will do.
const date = document.querySelector('[name="planned_date"]');
const button = document.querySelector('[data-with-a-date]');
const withoutADate = button.textContent;

function update() {
  button.textContent = date.value ? button.dataset.withADate : withoutADate;
}

date.addEventListener('input', update);
addEventListener('pageshow', update);
update();
