// Third-party widgets, one a page. Each page puts what its widget itself holds in window.state.
import '@shoelace-style/shoelace/dist/components/checkbox/checkbox.js';
import '@shoelace-style/shoelace/dist/components/input/input.js';
import '@shoelace-style/shoelace/dist/components/option/option.js';
import '@shoelace-style/shoelace/dist/components/select/select.js';
import '@shoelace-style/shoelace/dist/components/button/button.js';
import '@shoelace-style/shoelace/dist/themes/light.css';
import { basicSetup, EditorView } from 'codemirror';
import flatpickr from 'flatpickr';
import 'flatpickr/dist/flatpickr.css';
import IMask from 'imask';
import Inputmask from 'inputmask';
import noUiSlider from 'nouislider';
import 'nouislider/dist/nouislider.css';
import dragula from 'dragula';
import 'dragula/dist/dragula.css';
import jQuery from 'jquery';
import Quill from 'quill';
import 'quill/dist/quill.snow.css';
import Sortable from 'sortablejs';
import { pages as reactPages } from './react.jsx';

const show = (get) => Object.defineProperty(window, 'state', { get });

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

function list(root, ids = ALPHABET) {
  root.innerHTML = [...ids].map((id) => `<div data-id="${id}" style="padding:20px">Item ${id}</div>`).join('');
  show(() => [...root.children].map((item) => item.dataset.id).join(''));
  return root;
}

const sortable = (root, options) => Sortable.create(root, { animation: 150, ...options });

const pages = {
  ...reactPages,
  Quill(root) {
    const quill = new Quill(root, { theme: 'snow' });
    quill.setText('Old\ntext');
    show(() => quill.getText());
  },
  CodeMirror(root) {
    const view = new EditorView({ doc: 'old();\n'.repeat(500), extensions: basicSetup, parent: root });
    show(() => view.state.doc.toString());
  },
  Masks(root) {
    root.innerHTML = '<input aria-label="Phone" value="5551112222"><input aria-label="Card">';
    const [phone, card] = root.children;
    const mask = IMask(phone, { mask: '(000) 000-0000', lazy: false });
    (Inputmask.default ?? Inputmask)('9999-9999').mask(card);
    show(() => [mask.unmaskedValue, card.inputmask.unmaskedvalue()]);
  },
  Calendar(root) {
    root.innerHTML = '<input aria-label="Day">';
    const picker = flatpickr(root.firstChild, { defaultDate: '2030-03-01' });
    show(() => picker.formatDate(picker.selectedDates[0], 'Y-m-d'));
  },
  Range(root) {
    root.style = 'position:absolute;left:100px;top:100px;width:502px';
    const slider = noUiSlider.create(root, { start: 10, step: 10, range: { min: 0, max: 100 } });
    show(() => slider.get(true));
  },
  Shoelace(root) {
    root.innerHTML = `<sl-input label="Name" value="old"></sl-input><sl-checkbox>Agree</sl-checkbox>
      <sl-select label="Pet"><sl-option value="cat">Cat</sl-option><sl-option value="dog">Dog</sl-option></sl-select>
      <sl-button onclick="this.sent = true">Send</sl-button>`;
    const [name, agree, pet, send] = root.children;
    show(() => [name.value, agree.checked, pet.value, send.sent]);
  },
  HtmlSort: (root) => sortable(list(root, 'ABCD')),
  PointerSort: (root) => sortable(list(root, 'ABCD'), { forceFallback: true }),
  LongHtmlSort: (root) => sortable(list(root)),
  LongPointerSort: (root) => sortable(list(root), { forceFallback: true }),
  Dragula: (root) => dragula([list(root)]),
  JQuerySort(root) {
    window.jQuery = jQuery;
    require('jquery-ui-dist/jquery-ui.js');
    jQuery(list(root)).sortable();
  },
};

pages[location.search.slice(1)](document.querySelector('#root'));
