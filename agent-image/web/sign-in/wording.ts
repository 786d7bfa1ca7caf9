// The words that tell apart what structure cannot: a short sign-up form has the fields of a sign-in.
import { attribute, textOf } from '../page/dom/visibility';

/** As words, so that a pattern can ask for a whole one. */
export const words = (text: string): string =>
  text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^\p{L}\d]+/gu, ' ')
    .toLowerCase();

export const labelOf = (control: Element): string =>
  words(attribute(control, 'aria-label') || textOf(control) || attribute(control, 'value')).trim();

export const pathOf = (url: string): string => words(URL.parse(url)?.pathname ?? '');

export const SIGN_IN_PATH = /\b(log ?[io]n|sign ?[io]n|sso|o?auth\w*|session)\b/;
export const SIGN_IN_LABEL =
  /^(log ?in|sign ?in|anmelden|einloggen|se connecter|connexion|iniciar sesión|entrar|accedi|inloggen|logga in|zaloguj|giriş|войти|ログイン|登录|로그인)( |$)/;
export const SIGN_OUT =
  /\b(log ?(out|off)|sign ?(out|off)|abmelden|déconnexion|cerrar sesión|sair|esci|uitloggen|wyloguj)\b|выйти|ログアウト|退出|로그아웃/;
export const OTHER_PURPOSE =
  /\b(sign ?up|join|create|add|invite|reset|forgot\w*|change|subscribe|newsletter|delete|remove|save|update|erstellen|löschen|speichern|créer|supprimer|crear|criar|eliminar)\b|regist(er|r)|rejestr|inscri|iscriv|cadastr|регистр|登録|注册|註冊|가입/;
export const PASSKEY = /pass ?key|web ?authn|security key|fido/;
export const PENDING_PATH =
  /\b(mfa|2fa|otp|two factor|verif\w+|challenge|approv\w+|push|consent|authorize|interaction|captcha)\b/g;
export const PENDING_HEADING = /\b(approve|verify|verification|authorize|two (step|factor)|check your)\b/g;
