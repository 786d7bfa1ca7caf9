from django.contrib import admin
from django.urls import path

from shop.models import Line, Order


class Lines(admin.TabularInline):
    model = Line
    extra = 1


admin.site.register(Order, inlines=[Lines], list_display=["customer", "due", "shipping"])
urlpatterns = [path("admin/", admin.site.urls)]
