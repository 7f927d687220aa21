@catalog @profile @since-1.0
Feature: Catalog adapters
  An adapter publishes a contract's metadata to a catalog. Its apply reaches that catalog, so it is called only with
  --apply or "skip_apply": false.

  Scenario: the role is catalog
    Then its role is "catalog"

  Scenario: the class extends CatalogAdapter
    Then the class extends CatalogAdapter
