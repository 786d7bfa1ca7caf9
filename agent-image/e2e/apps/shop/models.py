from django.db import models


class Order(models.Model):
    customer = models.CharField(max_length=50)
    due = models.DateField()
    shipping = models.CharField(max_length=10, choices=[("post", "By post"), ("courier", "By courier")])

    def __str__(self):
        return self.customer


class Line(models.Model):
    order = models.ForeignKey(Order, on_delete=models.CASCADE)
    product = models.CharField(max_length=50)
    quantity = models.PositiveIntegerField()
