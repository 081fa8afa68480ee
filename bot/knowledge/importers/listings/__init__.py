"""Read the products that a storefront lists in public: Shopify's, WooCommerce's, and any page's JSON-LD."""
