"""Django's admin behind django-otp, and django-allauth with codes and passkeys."""

from shop.settings import *
from shop.settings import INSTALLED_APPS, MIDDLEWARE

ROOT_URLCONF = "accounts.urls"
INSTALLED_APPS = [
    *INSTALLED_APPS,
    "django.contrib.humanize",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "allauth",
    "allauth.account",
    "allauth.mfa",
]
MIDDLEWARE = [*MIDDLEWARE, "django_otp.middleware.OTPMiddleware", "allauth.account.middleware.AccountMiddleware"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
ACCOUNT_EMAIL_VERIFICATION = "none"
LOGIN_REDIRECT_URL = "/accounts/email/"
MFA_SUPPORTED_TYPES = ["totp", "webauthn"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_WEBAUTHN_ALLOW_INSECURE_ORIGIN = True
