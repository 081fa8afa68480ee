<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:g="http://base.google.com/ns/1.0">
  <channel>
    <item>
      <g:id>AP-100</g:id>
      <g:item_group_id>AP</g:item_group_id>
      <title>Café Apron - S</title>
      <link>https://shop.example/products/cafe-apron</link>
      <description>Sewn from linen, in Porto.</description>
      <g:size>S</g:size>
      <g:material>Cotton</g:material>
      <g:price>30.00 USD</g:price>
      <g:sale_price>24.50 USD</g:sale_price>
      <g:cost_of_goods_sold>7.77 USD</g:cost_of_goods_sold>
      <g:availability>in_stock</g:availability>
    </item>
    <item>
      <g:id>AP-101</g:id>
      <g:item_group_id>AP</g:item_group_id>
      <title>Café Apron - L</title>
      <link>https://shop.example/products/cafe-apron</link>
      <description>Sewn from linen, in Porto.</description>
      <g:size>L</g:size>
      <g:material>Cotton</g:material>
      <g:price>1250.00 USD</g:price>
      <g:cost_of_goods_sold>7.77 USD</g:cost_of_goods_sold>
      <g:availability>out of stock</g:availability>
    </item>
    <item>
      <g:id>TT-200</g:id>
      <title>Tea Towel</title>
      <link>https://shop.example/products/tea-towel</link>
      <description>Dries glass without lint.</description>
      <g:price>9.00 USD</g:price>
      <g:cost_of_goods_sold>7.77 USD</g:cost_of_goods_sold>
    </item>
  </channel>
</rss>
